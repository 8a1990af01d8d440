// Sizes and offsets in a hover.

#include "languages/llvm/hover/rows.h"
#include "languages/llvm/llvm.h"
#include "languages/llvm/type_layout.h"

#include <inttypes.h>

enum { MOST_MEMBERS = 24 };

static void print_bytes(uint64_t bytes, bool scalable, Buffer *out) {
  buffer_format(out, "%s%" PRIu64 " byte%s", scalable ? "vscale × " : "", bytes,
                bytes == 1 && !scalable ? "" : "s");
}

// A snapshot of one function, or a test, often lacks the layout that the reader has in mind.
static const char *label_for(const ModuleLayout *module, const char *label, Details *details) {
  return module->is_stated
             ? label
             : arena_format(details->arena, "%s (no data layout, so by LLVM's default)", label);
}

static void describe_members(ModuleLayout *module, const Term *type, Details *details) {
  Buffer code = {0};
  uint64_t end = 0;
  for (uint32_t i = 0; i < type->child_count && i < MOST_MEMBERS; i++) {
    const TypeLayout *member = llvm_type_layout(module, type->children[i]);
    uint64_t offset = llvm_member_offset(module, type, i, end);
    end = offset + member->size;
    term_print(&LLVM_LANGUAGE, type->children[i], &code);
    add_row(details,
            arena_format(details->arena, "Field %u at offset %s%" PRIu64, i,
                         member->scalable ? "vscale × " : "", offset),
            &code);
  }
  if (type->child_count > MOST_MEMBERS) {
    buffer_format(&code, "%u", type->child_count - MOST_MEMBERS);
    add_row(details, "More fields", &code);
  }
}

bool llvm_describe_layout(const Op *op, const Term *type, bool with_members, Details *details) {
  ModuleLayout module = llvm_module_layout(op);
  const TypeLayout *layout = llvm_type_layout(&module, type);
  bool known = layout != NULL;
  if (known) {
    Buffer code = {0};
    print_bytes(layout->size, layout->scalable, &code);
    buffer_format(&code, ", aligned to %" PRIu64, layout->alignment);
    if (type->kind != LT_STRUCT && layout->bits != layout->size * 8 && !layout->scalable)
      buffer_format(&code, ", %" PRIu64 " bit%s used", layout->bits, layout->bits == 1 ? "" : "s");
    add_row(details, label_for(&module, "Size", details), &code);
    if (with_members && type->kind == LT_STRUCT)
      describe_members(&module, type, details);
  }
  llvm_module_layout_free(&module);
  return known;
}

// The sum that a `getelementptr` adds to its pointer.
typedef struct {
  ModuleLayout module;
  uint64_t constant; // it wraps around
  Buffer terms;      // the rest, each with a ` + ` before it
} Offset;

static int64_t sign_extend(uint64_t number, uint64_t width) {
  if (width >= 64)
    return (int64_t)number;
  uint64_t sign = (uint64_t)1 << (width - 1);
  return (int64_t)(((number & (2 * sign - 1)) ^ sign) - sign);
}

typedef struct {
  Str name; // of a value; empty for a constant
  int64_t number;
} Index;

static bool read_index(Analysis *analysis, Scan *scan, Index *index) {
  const Term *type = llvm_scalar(scan_type(scan, analysis));
  if (!term_is(type, LT_INTEGER))
    return false;
  Str text = scan_word(scan);
  *index = (Index){0};
  if (scan_accept(scan, LEX_LOCAL)) {
    index->name = text;
    return true;
  }
  bool negative = str_starts_with(text, "-");
  Str digits = str_from(text, negative);
  uint64_t number = llvm_number(digits);
  bool is_decimal =
      digits.size && *digits.data >= '0' && *digits.data <= '9' && number != UINT64_MAX;
  index->number = sign_extend(negative ? -number : number, (uint64_t)llvm_size(type));
  return (is_decimal && scan_accept(scan, LEX_INTEGER)) ||
         scan_accept_word(scan, "zeroinitializer");
}

static bool add_stride(Offset *offset, const Term *element, Index index) {
  const TypeLayout *layout = llvm_type_layout(&offset->module, element);
  if (!layout)
    return false;
  const char *scale = layout->scalable ? "vscale × " : "";
  uint64_t product = layout->size * (uint64_t)index.number;
  if (index.name.size && layout->size == 1)
    buffer_format(&offset->terms, " + %s%.*s", scale, STR_ARG(index.name));
  else if (index.name.size)
    buffer_format(&offset->terms, " + %s%" PRIu64 " × %.*s", scale, layout->size,
                  STR_ARG(index.name));
  else if (layout->scalable && product)
    buffer_format(&offset->terms, " + %s%" PRId64, scale, (int64_t)product);
  else
    offset->constant += product;
  return true;
}

// Returns the type that the index picks, or NULL.
static const Term *step_into(Offset *offset, const Term *type, Index index) {
  if (type->kind == LT_ARRAY || llvm_is_vector(type)) {
    // The lanes of a vector have no padding between them, so they may have no address.
    const TypeLayout *lane = llvm_type_layout(&offset->module, type->children[0]);
    bool has_address = type->kind == LT_ARRAY || lane->bits == lane->size * 8;
    return has_address && add_stride(offset, type->children[0], index) ? type->children[0] : NULL;
  }
  if (type->kind != LT_STRUCT || index.name.size || (uint64_t)index.number >= type->child_count ||
      llvm_type_layout(&offset->module, type)->scalable)
    return NULL;
  uint64_t end = 0;
  for (uint32_t i = 0; i < index.number; i++)
    end = llvm_member_offset(&offset->module, type, i, end) +
          llvm_type_layout(&offset->module, type->children[i])->size;
  offset->constant += llvm_member_offset(&offset->module, type, (uint32_t)index.number, end);
  return type->children[index.number];
}

// Returns the type that the last index picks, or NULL if the offset is not known.
static const Term *read_indices(Analysis *analysis, Scan *scan, const Term *type, Offset *offset) {
  for (bool first = true; type && scan_accept(scan, ','); first = false) {
    if (scan->token.kind == LEX_METADATA_NAME)
      break;
    scan_accept_word(scan, "inrange");
    Index index;
    if (!read_index(analysis, scan, &index))
      return NULL;
    if (first)
      type = add_stride(offset, type, index) ? type : NULL;
    else
      type = step_into(offset, type, index);
  }
  return type;
}

void llvm_describe_offset(Analysis *analysis, Scan *scan, Details *details) {
  while (scan->token.word_class == WORD_MODIFIER)
    scan_next(scan);
  if (scan_accept_word(scan, "inrange"))
    scan_past(scan, ")");
  scan_accept(scan, '(');
  const Term *source = scan_type(scan, analysis);
  const Term *pointer = scan_accept(scan, ',') ? llvm_scalar(scan_type(scan, analysis)) : NULL;
  if (!term_is(pointer, LT_POINTER))
    return;
  scan_skip_item(scan);
  Offset offset = {.module = llvm_module_layout(scan->op)};
  const Term *picked = read_indices(analysis, scan, source, &offset);
  if (picked) {
    Buffer code = {0};
    int64_t constant = sign_extend(offset.constant, llvm_index_width(&offset.module, pointer));
    if (constant || !offset.terms.size)
      buffer_format(&code, "%" PRId64 "%s", constant, buffer_str(&offset.terms).data);
    else
      buffer_add(&code, str_from(buffer_str(&offset.terms), strlen(" + ")));
    add_row(details, label_for(&offset.module, "Offset in bytes", details), &code);
    if (picked != source) {
      term_print(&LLVM_LANGUAGE, picked, &code);
      add_row(details, "Points to", &code);
    }
  }
  buffer_free(&offset.terms);
  llvm_module_layout_free(&offset.module);
}
