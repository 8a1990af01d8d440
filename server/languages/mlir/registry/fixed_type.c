#include "languages/mlir/registry/fixed_type.h"

#include "languages/mlir/terms.h"

#include <ctype.h>

// Reads the digits that `text` starts with; -1 if there are none.
static int64_t take_number(Str *text) {
  int64_t number = -1;
  for (; text->size && isdigit((unsigned char)text->data[0]) && number < INT32_MAX;
       *text = str_from(*text, 1))
    number = (number < 0 ? 0 : number * 10) + (text->data[0] - '0');
  return number;
}

static bool take(Str *text, const char *prefix) {
  if (!str_starts_with(*text, prefix))
    return false;
  *text = str_from(*text, strlen(prefix));
  return true;
}

static const Term *parse_scalar(TermPool *pool, Str text) {
  if (str_is(text, "index"))
    return mlir_index_type(pool);
  if (str_is(text, "none"))
    return mlir_leaf(pool, MLIR_NONE, (Str){0});
  Str rest = text;
  if (take(&rest, "f") || take(&rest, "bf") || take(&rest, "tf")) {
    int64_t width = take_number(&rest);
    if (width < 0 || (rest.size && rest.data[0] != 'E'))
      return NULL;
    return term_make(
        pool, &(Term){.kind = MLIR_FLOAT, .text = text, .numbers = &width, .number_count = 1});
  }
  MlirSignedness signedness = take(&rest, "s")   ? MLIR_SIGNED
                              : take(&rest, "u") ? MLIR_UNSIGNED
                                                 : MLIR_SIGNLESS;
  int64_t width = take(&rest, "i") ? take_number(&rest) : -1;
  return width < 0 || rest.size ? NULL : mlir_integer_type(pool, width, signedness);
}

static const Term *parse_vector(TermPool *pool, Str body) {
  int64_t sizes[8];
  uint32_t rank = 0;
  while (rank < COUNT_OF(sizes) && (sizes[rank] = take_number(&body)) >= 0) {
    if (!take(&body, "x"))
      return NULL;
    rank++;
  }
  const Term *element = parse_scalar(pool, body);
  return element ? mlir_shaped_type(pool, MLIR_VECTOR, sizes, rank, element) : NULL;
}

static const Term *parse_dialect_type(TermPool *pool, Str name, Str body) {
  Term shape = {.kind = MLIR_DIALECT_TYPE, .text = name};
  int64_t space = 0;
  const Term *parameter = NULL;
  if (str_is(name, "llvm.ptr")) {
    space = body.size ? take_number(&body) : 0;
    shape.numbers = &space;
    shape.number_count = 1;
  } else if (body.size) {
    parameter = parse_scalar(pool, body);
    parameter = parameter ? parameter : mlir_leaf(pool, MLIR_TEXT, body);
    shape.children = &parameter;
    shape.child_count = 1;
  }
  return name.size && space >= 0 ? term_make(pool, &shape) : NULL;
}

const Term *fixed_type_parse(TermPool *pool, Str text) {
  size_t open = str_find(text, STR("<"));
  Str body = {0};
  if (open != STR_NOT_FOUND) {
    if (!str_ends_with(text, ">"))
      return NULL;
    body = (Str){text.data + open + 1, text.size - open - 2};
    text.size = open;
  }
  if (take(&text, "!"))
    return parse_dialect_type(pool, text, body);
  if (open == STR_NOT_FOUND)
    return parse_scalar(pool, text);
  return str_is(text, "vector") ? parse_vector(pool, body) : NULL;
}
