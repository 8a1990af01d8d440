#include "logs/splitter.h"

void splitter_add(Splitter *splitter, PartKind kind, uint32_t start, Str name, uint32_t indent) {
  Parts *parts = &splitter->layout->parts;
  uint32_t end = splitter_offset(splitter);
  bool may_join = kind <= PART_TABLE && parts->count > splitter->joinable;
  if (may_join && vec_last(parts).kind == kind && vec_last(parts).span.end == start)
    vec_last(parts).span.end = end;
  else
    vec_push(parts, (Part){kind, {start, end}, name, parts->count + 1, indent});
}

uint32_t splitter_open_module(Splitter *splitter, Str name, uint32_t indent) {
  splitter_add(splitter, PART_MODULE, splitter_offset(splitter), name, indent);
  return splitter->layout->parts.count - 1;
}

void splitter_close_module(Splitter *splitter, uint32_t index) {
  Parts *parts = &splitter->layout->parts;
  parts->items[index].span.end = vec_last(parts).span.end;
  parts->items[index].end = parts->count;
  splitter->joinable = parts->count;
}

Str symbol_in_line(Str line) {
  Str name = str_after(line, "@");
  if (take_prefix(&name, "\""))
    return str_before(name, "\"");
  size_t size = 0;
  while (size < name.size && name.data[size] != ' ' && name.data[size] != '(' &&
         name.data[size] != ':')
    size++;
  return (Str){name.data, size};
}

static bool ends_hir(Str line) {
  return str_is(line, "}");
}

static bool ends_slang(Str line) {
  return str_is(line, "###");
}

// One part, up to the line that ends it. Slang's is no part of the IR.
static void split_whole(Splitter *splitter, const Header *header, bool (*ends)(Str line)) {
  bool ended = false;
  while (splitter->rest.size && !ended) {
    Str before = splitter->rest;
    ended = ends(take_line(&splitter->rest));
    if (ended && header->format == LOG_SLANG)
      splitter->rest = before;
  }
  splitter->layout->is_cut = !ended;
  splitter_add(splitter, header->function.size ? PART_FUNCTION : PART_SYMBOL, 0, header->function,
               0);
}

// Ids are global, so the module is one part. Messages follow its last function.
static void split_spirv(Splitter *splitter) {
  Str after_functions = {0};
  while (splitter->rest.size) {
    Str line = str_trim(take_line(&splitter->rest));
    if (str_is(line, "OpFunctionEnd")) {
      after_functions = splitter->rest;
      splitter->layout->is_cut = false;
    } else if (str_holds(line, "= OpFunction ")) {
      splitter->layout->is_cut = true;
    }
  }
  if (after_functions.data && !splitter->layout->is_cut)
    splitter->rest = after_functions;
  splitter_add(splitter, PART_SYMBOL, 0, STR(""), 0);
}

void read_layout(const Header *header, Str body, Layout *layout) {
  *layout = (Layout){.parts = layout->parts};
  layout->parts.count = 0;
  Splitter splitter = {.body = body, .rest = body, .layout = layout};
  if (header->content != CONTENT_PRINTED)
    return;
  if (header->format == LOG_LLVM)
    split_llvm(&splitter);
  else if (header->format == LOG_MLIR)
    split_mlir(&splitter);
  else if (header->format == LOG_SPIRV)
    split_spirv(&splitter);
  else
    split_whole(&splitter, header, header->format == LOG_HIR ? ends_hir : ends_slang);
  // What is not understood is compared as text.
  if (!layout->parts.count && str_trim(body).size) {
    splitter.rest = str_from(body, body.size);
    splitter_add(&splitter, PART_SYMBOL, 0, header->scope, 0);
  }
}
