#include "languages/mlir/terms/print.h"

#include "languages/mlir/terms/parser.h"

#include <inttypes.h>

typedef struct {
  const Language *language;
  Buffer *out;
} Printer;

static bool has_room(const Printer *printer) {
  return printer->out->size <= TERM_PRINT_LIMIT;
}

static void put(const Printer *printer, const char *text) {
  buffer_add_string(printer->out, text);
}

static void put_term(const Printer *printer, const char *before, const Term *term) {
  put(printer, before);
  term_print(printer->language, term, printer->out);
}

static void put_children(const Printer *printer, const char *open, const Term *term,
                         const char *close) {
  put(printer, open);
  for (uint32_t i = 0; i < term->child_count && has_room(printer); i++)
    put_term(printer, i ? ", " : "", term->children[i]);
  put(printer, close);
}

static void put_number(const Printer *printer, const char *before, int64_t number) {
  put(printer, before);
  if (number == MLIR_DYNAMIC)
    put(printer, "?");
  else
    buffer_format(printer->out, "%" PRId64, number);
}

static void put_numbers(const Printer *printer, const Term *term, uint32_t first,
                        const char *separator) {
  for (uint32_t i = first; i < term->number_count && has_room(printer); i++)
    put_number(printer, i > first ? separator : "", term->numbers[i]);
}

static void put_quoted(const Printer *printer, Str text) {
  put(printer, "\"");
  for (size_t i = 0; i < text.size && has_room(printer); i++) {
    unsigned char c = text.data[i];
    if (c < ' ' || c > '~' || c == '"' || c == '\\')
      buffer_format(printer->out, "\\%02X", c);
    else
      buffer_add_char(printer->out, (char)c);
  }
  put(printer, "\"");
}

static void put_name(const Printer *printer, Str name) {
  bool bare = name.size && mlir_is_word_start(name.data[0]);
  for (size_t i = 0; bare && i < name.size; i++)
    bare = mlir_is_word_part(name.data[i]);
  if (bare)
    buffer_add(printer->out, name);
  else
    put_quoted(printer, name);
}

static void put_function(const Printer *printer, const Term *type) {
  const Term *outputs = type->children[1];
  bool bare = outputs && outputs->child_count == 1 && !term_is(outputs->children[0], MLIR_FUNCTION);
  put_term(printer, "(", type->children[0]);
  put_term(printer, bare ? ") -> " : ") -> (", outputs);
  put(printer, bare ? "" : ")");
}

// Without the closing `>`.
static void put_shaped(const Printer *printer, const Term *type) {
  put(printer, type->kind == MLIR_VECTOR ? "vector<"
               : mlir_is_tensor(type)    ? "tensor<"
                                         : "memref<");
  put(printer, mlir_rank(type) < 0 ? "*x" : "");
  for (uint32_t i = 0; i < type->number_count && has_room(printer); i++) {
    bool scalable = mlir_is_scalable(type, i);
    put_number(printer, scalable ? "[" : "", type->numbers[i]);
    put(printer, scalable ? "]x" : "x");
  }
  put_term(printer, "", type->children[0]);
  for (uint32_t i = 1; type->kind != MLIR_VECTOR && i < type->child_count; i++)
    if (!term_is(type->children[i], MLIR_ABSENT))
      put_term(printer, ", ", type->children[i]);
}

static void put_llvm_struct(const Printer *printer, const Term *type) {
  bool named = term_is(type->children[0], MLIR_STRING);
  if (named)
    put_term(printer, "", type->children[0]);
  if (!type->children[1])
    return;
  put(printer, named ? ", " : "");
  if (type->numbers[1])
    put(printer, "opaque");
  else
    put_children(printer, type->numbers[0] ? "packed (" : "(", type->children[1], ")");
}

static void put_llvm_function(const Printer *printer, const Term *type) {
  const Term *inputs = type->children[0];
  if (type->children[1] && !type->children[1]->child_count)
    put(printer, "void");
  else
    put_term(printer, "", type->children[1]);
  put_term(printer, " (", inputs);
  put(printer, !type->numbers[0] ? ")" : inputs && inputs->child_count ? ", ...)" : "...)");
}

static void put_dialect_term(const Printer *printer, const Term *term) {
  put(printer, term->kind == MLIR_DIALECT_TYPE ? "!" : "#");
  buffer_add(printer->out, term->text);
  if (!term->child_count && !(term->number_count && term->numbers[0]))
    return;
  put(printer, "<");
  if (term->number_count && mlir_is_dialect_type(term, "llvm.struct")) {
    put_llvm_struct(printer, term);
  } else if (term->number_count && mlir_is_dialect_type(term, "llvm.func")) {
    put_llvm_function(printer, term);
  } else {
    put_numbers(printer, term, 0, ", ");
    put_children(printer, term->number_count && term->child_count ? " x " : "", term, "");
  }
  put(printer, ">");
}

static void put_text(const Printer *printer, Str text) {
  bool quoted = false;
  for (size_t i = 0; i < text.size; i++) {
    if (!has_room(printer) && (text.data[i] & 0xC0) != 0x80)
      return;
    bool assigns = text.data[i] == '=' && !quoted && i && mlir_is_word_part(text.data[i - 1]) &&
                   (i + 1 == text.size || text.data[i + 1] != '=');
    put(printer, assigns ? " " : "");
    buffer_add_char(printer->out, text.data[i]);
    quoted ^= text.data[i] == '"';
    if (assigns || (text.data[i] == ',' && !quoted))
      put(printer, " ");
  }
}

static void put_affine_operand(const Printer *printer, const char *before, const Term *operand,
                               bool binds_tightly) {
  bool wrapped = binds_tightly && term_is(operand, MLIR_AFFINE_BINARY);
  put(printer, before);
  put_term(printer, wrapped ? "(" : "", operand);
  put(printer, wrapped ? ")" : "");
}

static void put_affine_binary(const Printer *printer, const Term *term) {
  static const char *const SPELLINGS[] = {
      ['+'] = " + ",   ['*'] = " * ",  ['/'] = " floordiv ", ['^'] = " ceildiv ",
      ['%'] = " mod ", ['>'] = " >= ", ['<'] = " <= ",       ['='] = " == "};
  int64_t operation = term->numbers[0];
  bool binds_tightly = strchr("*/^%", (int)operation);
  put_affine_operand(printer, "", term->children[0], binds_tightly);
  put_affine_operand(printer, SPELLINGS[operation], term->children[1], binds_tightly);
}

static void put_affine_structure(const Printer *printer, const Term *term) {
  put(printer, term->kind == MLIR_AFFINE_MAP ? "affine_map<(" : "affine_set<(");
  for (int64_t i = 0; i < term->numbers[0] && has_room(printer); i++)
    put_number(printer, i ? ", d" : "d", i);
  put(printer, ")");
  for (int64_t i = 0; i < term->numbers[1] && has_room(printer); i++)
    put_number(printer, i ? ", s" : "[s", i);
  put(printer, term->numbers[1] ? "]" : "");
  put_children(printer, term->kind == MLIR_AFFINE_MAP ? " -> (" : " : (", term, ")>");
}

static void put_scalar(const Printer *printer, const Term *term) {
  const Term *type = term->children[0];
  if (term->text.size) {
    put_text(printer, term->text);
  } else if (mlir_is_signless(type, 1)) {
    put(printer, term->numbers[0] ? "true" : "false");
    return;
  } else {
    buffer_format(printer->out, "%" PRId64, term->numbers[0]);
  }
  if (!mlir_is_signless(type, 64))
    put_term(printer, " : ", type);
}

static void put_elements(const Printer *printer, const Term *term) {
  put(printer, term->kind == MLIR_DENSE    ? "dense<"
               : term->kind == MLIR_SPARSE ? "sparse<"
                                           : "dense_resource<");
  if (term->kind == MLIR_RESOURCE)
    put_name(printer, term->text);
  else if (term->number_count == 1)
    put_numbers(printer, term, 0, "");
  else
    put(printer, "...");
  put_term(printer, "> : ", term->children[0]);
}

static void put_dense_array(const Printer *printer, const Term *term) {
  put_term(printer, "array<", term->children[0]);
  put(printer, term->number_count ? ": " : "");
  if (term->number_count && term_is(term->children[0], MLIR_FLOAT))
    put(printer, "...");
  else
    put_numbers(printer, term, 0, ", ");
  put(printer, ">");
}

static void put_strided(const Printer *printer, const Term *term) {
  put(printer, "strided<[");
  put_numbers(printer, term, 1, ", ");
  put(printer, "]");
  if (term->numbers[0])
    put_number(printer, ", offset: ", term->numbers[0]);
  put(printer, ">");
}

// What stands between `loc(` and `)`.
static void put_location(const Printer *printer, const char *before, const Term *term) {
  if (!term_is(term, MLIR_LOCATION) || !has_room(printer)) {
    put_term(printer, before, term);
    return;
  }
  put(printer, before);
  if (term->number_count) {
    put_quoted(printer, term->text);
    put(printer, ":");
    put_numbers(printer, term, 0, ":");
  } else if (str_is(term->text, "callsite")) {
    put_location(printer, "callsite(", term->children[0]);
    put_location(printer, " at ", term->children[1]);
    put(printer, ")");
  } else if (str_is(term->text, "fused")) {
    put(printer, "fused[");
    for (uint32_t i = 0; i < term->child_count && has_room(printer); i++)
      put_location(printer, i ? ", " : "", term->children[i]);
    put(printer, "]");
  } else if (term->child_count == 2) {
    put_term(printer, "", term->children[0]);
    put_location(printer, "(", term->children[1]);
    put(printer, ")");
  } else if (term->child_count) {
    put_term(printer, "", term->children[0]);
  } else {
    put(printer, "unknown");
  }
}

static void put_derived(const Printer *printer, const Term *term) {
  const Term *plain = term_child(term, 0);
  if (term->numbers[0] != DERIVE_MEMREF || !mlir_is_memref(plain)) {
    put(printer, "?");
    return;
  }
  put_shaped(printer, plain);
  for (uint32_t i = 1; i < term->child_count; i++)
    put_term(printer, ", ", term->children[i]);
  put(printer, ">");
}

static void put_type(const Printer *printer, const Term *type) {
  static const char *const INTEGER_PREFIXES[] = {"i", "si", "ui"};
  switch (type->kind) {
  case MLIR_INTEGER:
    put_number(printer, INTEGER_PREFIXES[type->numbers[1]], type->numbers[0]);
    break;
  case MLIR_INDEX:
    put(printer, "index");
    break;
  case MLIR_NONE:
    put(printer, "none");
    break;
  case MLIR_FLOAT:
    buffer_add(printer->out, type->text);
    break;
  case MLIR_COMPLEX:
  case MLIR_TUPLE:
    put_children(printer, type->kind == MLIR_TUPLE ? "tuple<" : "complex<", type, ">");
    break;
  case MLIR_FUNCTION:
    put_function(printer, type);
    break;
  case MLIR_DIALECT_TYPE:
    put_dialect_term(printer, type);
    break;
  default:
    put_shaped(printer, type);
    put(printer, ">");
  }
}

static void put_part(const Printer *printer, const Term *term) {
  switch (term->kind) {
  case MLIR_NUMBERS:
    put_numbers(printer, term, 0, "x");
    break;
  case MLIR_ENTRY:
    put_name(printer, term->text);
    if (!term_is(term->children[0], MLIR_UNIT))
      put_term(printer, " = ", term->children[0]);
    break;
  case MLIR_AFFINE_CONSTANT:
    put_number(printer, "", term->numbers[0]);
    break;
  case MLIR_AFFINE_DIMENSION:
  case MLIR_AFFINE_SYMBOL:
    put_number(printer, term->kind == MLIR_AFFINE_SYMBOL ? "s" : "d", term->numbers[0]);
    break;
  case MLIR_AFFINE_BINARY:
    put_affine_binary(printer, term);
    break;
  case TERM_DERIVED:
    put_derived(printer, term);
    break;
  default:
    put_text(printer, term->text);
  }
}

static void put_attribute(const Printer *printer, const Term *term) {
  switch (term->kind) {
  case MLIR_UNIT:
    put(printer, "unit");
    break;
  case MLIR_INTEGER_ATTRIBUTE:
  case MLIR_FLOAT_ATTRIBUTE:
    put_scalar(printer, term);
    break;
  case MLIR_STRING:
    put_quoted(printer, term->text);
    put_children(printer, term->child_count ? " : " : "", term, "");
    break;
  case MLIR_ARRAY:
    put_children(printer, "[", term, "]");
    break;
  case MLIR_DICTIONARY:
    put_children(printer, "{", term, "}");
    break;
  case MLIR_SYMBOL:
    put(printer, "@");
    put_name(printer, term->text);
    for (uint32_t i = 0; i < term->child_count && has_room(printer); i++)
      put_term(printer, "::", term->children[i]);
    break;
  case MLIR_DENSE:
  case MLIR_SPARSE:
  case MLIR_RESOURCE:
    put_elements(printer, term);
    break;
  case MLIR_DENSE_ARRAY:
    put_dense_array(printer, term);
    break;
  case MLIR_AFFINE_MAP:
  case MLIR_INTEGER_SET:
    put_affine_structure(printer, term);
    break;
  case MLIR_STRIDED:
    put_strided(printer, term);
    break;
  case MLIR_LOCATION:
    put_location(printer, "loc(", term);
    put(printer, ")");
    break;
  case MLIR_DIALECT_ATTRIBUTE:
    put_dialect_term(printer, term);
    break;
  default:
    put_part(printer, term);
  }
}

void mlir_print_term(const Language *language, const Term *term, Buffer *out) {
  Printer printer = {language, out};
  if (mlir_is_type(term))
    put_type(&printer, term);
  else
    put_attribute(&printer, term);
}
