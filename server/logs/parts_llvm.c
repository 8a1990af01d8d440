// The layouts of LLVM's snapshots: a module, functions, a loop, machine code, or a diff.
#include "logs/splitter.h"

static bool starts_with_any(Str line, const char *const *prefixes) {
  for (; *prefixes; prefixes++)
    if (str_starts_with(line, *prefixes))
      return true;
  return false;
}

// `at` must be on a line that has a line before it.
static bool is_first_on_line(const char *at) {
  while (at[-1] == ' ' || at[-1] == '\t')
    at--;
  return at[-1] == '\n';
}

// Takes the lines up to and with the one that starts with `closer`, indented or not.
static void take_through(Splitter *splitter, const char *closer) {
  for (Str rest = splitter->rest;;) {
    const char *found = memchr(rest.data, closer[0], rest.size);
    if (!found) {
      splitter->rest = str_from(rest, rest.size);
      splitter->layout->is_cut = true;
      return;
    }
    rest = str_from(rest, (size_t)(found - rest.data));
    bool closes = is_first_on_line(found) && str_starts_with(rest, closer);
    take_line(&rest);
    if (closes) {
      splitter->rest = rest;
      return;
    }
  }
}

static bool is_table_line(Str line) {
  return line.data[0] == '!' || line.data[0] == '^' || str_starts_with(line, "attributes #");
}

static bool is_other_entity(Str line) {
  static const char *const STARTS[] = {
      ";", "%", "$", "source_filename", "target ", "module asm", "uselistorder", NULL};
  return starts_with_any(line, STARTS);
}

// Takes one entity. False at a line that is no IR, which is taken too.
static bool split_entity(Splitter *splitter) {
  static const char *const REMARKS[] = {"; Function Attrs:", "; Materializable", NULL};
  uint32_t start = splitter_offset(splitter);
  Str line = take_line(&splitter->rest);
  while (starts_with_any(line, REMARKS))
    line = take_line(&splitter->rest);
  const Parts *parts = &splitter->layout->parts;
  if (!line.size) {
    bool in_table = parts->count && vec_last(parts).kind == PART_TABLE;
    splitter_add(splitter, in_table ? PART_TABLE : PART_TEXT, start, line, 0);
  } else if (str_starts_with(line, "define ")) {
    if (!str_ends_with(line, "}"))
      take_through(splitter, "}");
    splitter_add(splitter, PART_FUNCTION, start, symbol_in_line(line), 0);
  } else if (line.data[0] == '@' || str_starts_with(line, "declare ")) {
    splitter_add(splitter, PART_SYMBOL, start, symbol_in_line(line), 0);
  } else if (is_table_line(line) || is_other_entity(line)) {
    splitter_add(splitter, is_table_line(line) ? PART_TABLE : PART_TEXT, start, STR(""), 0);
  } else {
    return false;
  }
  return true;
}

// The compiler's own output may follow the last snapshot.
static void split_entities(Splitter *splitter) {
  bool more = true;
  while (more && splitter->rest.size && !str_starts_with(splitter->rest, "; ModuleID"))
    more = split_entity(splitter);
}

static void split_module(Splitter *splitter) {
  uint32_t module = splitter_open_module(splitter, first_line(splitter->rest), 0);
  split_entity(splitter);
  split_entities(splitter);
  splitter_close_module(splitter, module);
}

static bool is_label(Str line) {
  Str name = str_trim(str_before(line, "; "));
  return str_ends_with(name, ":") && (name.data[0] == '"' || !str_holds(name, " "));
}

static bool is_in_block(Str line) {
  return str_starts_with(line, "  ") && !is_blank_line(line);
}

static void split_blocks(Splitter *splitter) {
  while (splitter->rest.size) {
    uint32_t start = splitter_offset(splitter);
    Str line = take_line(&splitter->rest);
    if (!line.size || line.data[0] == ';' || line.data[0] == '}' ||
        str_starts_with(line, "define ")) {
      splitter_add(splitter, PART_TEXT, start, STR(""), 0);
      continue;
    }
    if (!is_in_block(line) && !is_label(line))
      return;
    for (Str next = splitter->rest; is_in_block(take_line(&next));)
      splitter->rest = next;
    splitter_add(splitter, PART_BLOCK, start, is_in_block(line) ? STR("") : str_before(line, ":"),
                 0);
  }
}

void find_llvm_blocks(Str function_or_loop, Parts *parts) {
  Layout layout = {.parts = *parts};
  split_blocks(&(Splitter){function_or_loop, function_or_loop, &layout, parts->count});
  *parts = layout.parts;
}

static bool is_diff_line(Str line) {
  line = skip_colours(line);
  return !line.size || line.data[0] == ' ' || line.data[0] == '+' || line.data[0] == '-' ||
         str_starts_with(line, "*** IR for function");
}

static void split_diff(Splitter *splitter) {
  uint32_t start = splitter_offset(splitter);
  for (Str next = splitter->rest; next.size && is_diff_line(take_line(&next));)
    splitter->rest = next;
  splitter->layout->is_diff = true;
  splitter_add(splitter, PART_TEXT, start, STR(""), 0);
}

static bool precedes_ir(Str line) {
  return !line.size || str_starts_with(line, " (function: ") || str_starts_with(line, " (loop: ") ||
         str_starts_with(line, " (scc: ");
}

void split_llvm(Splitter *splitter) {
  for (Str next = splitter->rest; next.size && precedes_ir(take_line(&next));)
    splitter->rest = next;
  uint32_t start = splitter_offset(splitter);
  Str line = first_line(splitter->rest);
  if (take_prefix(&line, "# Machine code for function ")) {
    take_line(&splitter->rest);
    take_through(splitter, "# End machine code");
    splitter->layout->is_machine_code = true;
    splitter_add(splitter, PART_FUNCTION, start, str_before(line, ": "), 0);
  } else if (str_starts_with(line, "; ModuleID")) {
    split_module(splitter);
  } else if (str_is(line, "; Preheader:") || str_is(line, "; Loop:")) {
    splitter->layout->is_loop = true;
    split_blocks(splitter);
  } else if (line.size && is_diff_line(line)) {
    split_diff(splitter);
  } else {
    split_entities(splitter);
  }
}
