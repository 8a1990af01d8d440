#include "languages/mlir/dialects/common/spelled.h"

const Term *spelled_type(TermPool *pool, const char *format, ...) {
  Arena scratch = {0};
  va_list arguments;
  va_start(arguments, format);
  const Term *type = mlir_type_from_text(pool, str_of(arena_vformat(&scratch, format, arguments)));
  va_end(arguments);
  arena_free(&scratch);
  return type && type->flags & TERM_UNRESOLVED ? NULL : type;
}

Str parameter_text(const Term *type, const char *name) {
  const Term *text = mlir_is_dialect_type(type, name) ? term_child(type, 0) : NULL;
  return term_is(text, MLIR_TEXT) ? text->text : STR("");
}

// Where the type at the start of `text` ends: at a comma, or at a bracket that is not its own.
static size_t type_end(Str text) {
  uint32_t depth = 0;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (!depth && (c == ',' || c == '[' || c == ')'))
      return i;
    if (c == '<' || c == '(' || c == '[')
      depth++;
    else if (depth && (c == '>' || c == ')' || c == ']'))
      depth--;
  }
  return text.size;
}

static const Term *leading_type(TermPool *pool, Str text) {
  return spelled_type(pool, "%.*s", (int)type_end(text), text.data);
}

static const Term *leading_parameter(TermPool *pool, const Term *const *type) {
  const Term *child = term_is(*type, MLIR_DIALECT_TYPE) ? term_child(*type, 0) : NULL;
  return term_is(child, MLIR_TEXT) ? leading_type(pool, child->text)
         : mlir_is_type(child)     ? child
                                   : NULL;
}

const Term *first_parameter(Parser *p, const Term *type) {
  return derive_with(p, leading_parameter, &type, 1);
}

// Of `(f32 [0], i32 [4])`, which may have a name before it.
static const Term *struct_member(TermPool *pool, Str text, int64_t index) {
  size_t open = str_find(text, STR("("));
  if (open == STR_NOT_FOUND || index < 0)
    return NULL;
  for (text = str_from(text, open + 1); index; index--) {
    text = str_from(text, type_end(text));
    size_t close = str_starts_with(text, "[") ? str_find(text, STR("]")) : STR_NOT_FOUND;
    if (close != STR_NOT_FOUND)
      text = str_from(text, close + 1);
    if (!str_starts_with(text, ","))
      return NULL;
    text = str_from(text, 1);
  }
  return leading_type(pool, text);
}

static const Term *direct_member(TermPool *pool, const Term *type, int64_t index) {
  if (term_is(type, MLIR_VECTOR))
    return mlir_element(type);
  Str members = parameter_text(type, "spirv.struct");
  if (members.size)
    return struct_member(pool, members, index);
  // `4x` and the element.
  Str repeated = parameter_text(type, "spirv.array");
  repeated = repeated.size ? repeated : parameter_text(type, "spirv.matrix");
  size_t times = str_find(repeated, STR("x"));
  return times == STR_NOT_FOUND ? NULL : leading_type(pool, str_from(repeated, times + 1));
}

// [composite, indices]. Each step reads the rest of the text again, so there are only a few.
static const Term *nested_member(TermPool *pool, const Term *const *parts) {
  enum { MOST_STEPS = 8 };
  if (!term_is(parts[1], MLIR_ARRAY) || parts[1]->child_count > MOST_STEPS)
    return NULL;
  const Term *type = parts[0];
  EACH (step, parts[1]->children, parts[1]->child_count) {
    int64_t index = 0;
    type = mlir_integer_value(*step, &index) ? direct_member(pool, type, index) : NULL;
  }
  return type;
}

const Term *spirv_member(Parser *p, const Term *composite, const Term *indices) {
  return derive_with(p, nested_member, (const Term *[]){composite, indices}, 2);
}

static const Term *range_of(TermPool *pool, const Term *const *element) {
  if (!term_is(*element, MLIR_DIALECT_TYPE) || !str_starts_with((*element)->text, "pdl."))
    return NULL;
  Str kind = str_from((*element)->text, strlen("pdl."));
  return str_is(kind, "range") ? *element : spelled_type(pool, "!pdl.range<%.*s>", STR_ARG(kind));
}

const Term *pdl_range_of(Parser *p, const Term *element) {
  return derive_with(p, range_of, &element, 1);
}
