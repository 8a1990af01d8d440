// Computes one type from another.
#include "base/limits.h"
#include "base/vec.h"
#include "languages/mlir/registry/expression.h"
#include "languages/mlir/terms/parser.h"
#include "languages/mlir/terms/terms.h"

// A term that waits for its aliases keeps the transform's address in its numbers.
typedef struct {
  int64_t mark;
  union {
    const Expr *transform;
    int64_t bits;
  };
} Deferred;

enum { DEFERRED_MARK = -1 };

static const Term *spread(TermPool *pool, const Term *type) {
  int64_t count = mlir_element_count(type);
  if (count < 0 || count > LIMIT_RESULT_COUNT)
    return NULL;
  VEC(const Term *) elements = {0};
  while (elements.count < count)
    vec_push(&elements, mlir_element(type));
  const Term *list = term_list(pool, elements.items, elements.count);
  vec_free(&elements);
  return list;
}

// The vector without its first dimension.
static const Term *row(TermPool *pool, const Term *type) {
  if (!term_is(type, MLIR_VECTOR) || !type->number_count)
    return NULL;
  const Term *children[] = {mlir_element(type), NULL};
  Term shape = {.kind = MLIR_VECTOR,
                .numbers = type->numbers + 1,
                .number_count = type->number_count - 1,
                .children = children,
                .child_count = 1};
  for (uint32_t i = 1; i < type->number_count && shape.child_count == 1; i++)
    if (mlir_is_scalable(type, i))
      children[shape.child_count++] =
          mlir_numbers(pool, MLIR_NUMBERS, type->children[1]->numbers + 1, shape.number_count);
  return term_make(pool, &shape);
}

static const Term *resize_last(TermPool *pool, const Term *type, bool doubled) {
  if (!term_is(type, MLIR_VECTOR) || !type->number_count)
    return NULL;
  int64_t last = type->numbers[type->number_count - 1];
  if (last > INT32_MAX || (!doubled && last % 2))
    return NULL;
  size_t bytes = type->number_count * sizeof(int64_t);
  int64_t *sizes = memcpy(xmalloc(bytes), type->numbers, bytes);
  sizes[type->number_count - 1] = doubled ? last * 2 : last / 2;
  Term shape = *type;
  shape.numbers = sizes;
  const Term *resized = term_make(pool, &shape);
  free(sizes);
  return resized;
}

static const Term *booleans(TermPool *pool, const Term *type) {
  // A dialect's type may be shaped, and its own way to hold booleans is not known.
  if (term_is(type, MLIR_DIALECT_TYPE) && !str_starts_with(type->text, "llvm."))
    return NULL;
  return mlir_with_element(pool, type, mlir_integer_type(pool, 1, MLIR_SIGNLESS));
}

static const Term *parameter(TermPool *pool, const Term *type) {
  const Term *child = term_is(type, MLIR_DIALECT_TYPE) ? term_child(type, 0) : NULL;
  // One of the same dialect is kept as text.
  if (child && child->kind == MLIR_TEXT && str_starts_with(child->text, "!"))
    child = mlir_type_from_text(pool, child->text);
  return child && mlir_is_type(child) && !(child->flags & TERM_UNRESOLVED) ? child : NULL;
}

static const Term *apply(TermPool *pool, const Expr *transform, const Term *type) {
  if (transform->argument_count)
    type = apply(pool, transform->arguments, type);
  if (!mlir_is_type(type))
    return NULL;
  switch (transform->kind) {
  case EXPR_ELEMENT:
    if (type->kind == MLIR_DIALECT_TYPE)
      return NULL;
    return type->kind == MLIR_COMPLEX ? mlir_element(type) : mlir_element_or_self(type);
  case EXPR_BOOLEANS:
    return booleans(pool, type);
  case EXPR_INPUTS:
    return mlir_inputs(type);
  case EXPR_OUTPUTS:
    return mlir_outputs(type);
  case EXPR_SPREAD:
    return spread(pool, type);
  case EXPR_PARAMETER:
    return parameter(pool, type);
  case EXPR_ROW:
    return row(pool, type);
  case EXPR_DOUBLED:
  case EXPR_HALVED:
    return resize_last(pool, type, transform->kind == EXPR_DOUBLED);
  default:
    return term_make(pool, &(Term){.kind = MLIR_DIALECT_TYPE,
                                   .text = transform->text,
                                   .children = &type,
                                   .child_count = 1});
  }
}

const Term *registry_transform(TermPool *pool, const Expr *transform, const Term *type) {
  if (!transform || !type)
    return type;
  if (!(type->flags & TERM_UNRESOLVED))
    return apply(pool, transform, type);
  Deferred deferred = {.mark = DEFERRED_MARK, .bits = 0};
  deferred.transform = transform;
  const int64_t numbers[] = {deferred.mark, deferred.bits};
  return term_make(pool, &(Term){.kind = TERM_DERIVED,
                                 .numbers = numbers,
                                 .number_count = COUNT_OF(numbers),
                                 .children = &type,
                                 .child_count = 1});
}

bool registry_made(const Term *derived) {
  return derived->number_count == 2 && derived->numbers[0] == DEFERRED_MARK;
}

const Term *registry_derive(TermPool *pool, const Term *derived) {
  Deferred deferred = {.bits = derived->numbers[1]};
  return apply(pool, deferred.transform, term_child(derived, 0));
}
