// The syntax of `vector`.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/vector/readers.h"

// A vector type that is put together from the dimensions of others.
typedef struct {
  VEC(int64_t) sizes, marks;
  bool is_scalable;
} VectorShape;

static void add_dimension(VectorShape *shape, const Term *vector, uint32_t dimension) {
  vec_push(&shape->sizes, vector->numbers[dimension]);
  vec_push(&shape->marks, mlir_is_scalable(vector, dimension));
  shape->is_scalable |= mlir_is_scalable(vector, dimension);
}

// Frees the shape. NULL if it has no dimensions.
static const Term *finish_vector(TermPool *pool, VectorShape *shape, const Term *element) {
  const Term *children[] = {
      element, mlir_numbers(pool, MLIR_NUMBERS, shape->marks.items, shape->marks.count)};
  Term vector = {.kind = MLIR_VECTOR,
                 .numbers = shape->sizes.items,
                 .number_count = shape->sizes.count,
                 .children = children,
                 .child_count = 1 + shape->is_scalable};
  const Term *type = vector.number_count ? term_make(pool, &vector) : NULL;
  vec_free(&shape->sizes);
  vec_free(&shape->marks);
  return type;
}

typedef struct {
  int64_t source;
  uint32_t vector;
} Axis;

static int compare_axes(const void *left, const void *right) {
  const Axis *a = left;
  const Axis *b = right;
  return (a->source > b->source) - (a->source < b->source);
}

const Term *vector_transfer_mask(TermPool *pool, const Term *const *parts) {
  const Term *vector = parts[0];
  const Term *map = parts[1];
  if (!term_is(vector, MLIR_VECTOR) || !term_is(map, MLIR_AFFINE_MAP) ||
      map->child_count != vector->number_count)
    return NULL;
  VEC(Axis) axes = {0};
  for (uint32_t i = 0; i < map->child_count; i++)
    if (term_is(map->children[i], MLIR_AFFINE_DIMENSION))
      vec_push(&axes, (Axis){map->children[i]->numbers[0], i});
  if (axes.count)
    vec_sort(&axes, compare_axes);
  VectorShape shape = {0};
  VEC_EACH (axis, &axes)
    add_dimension(&shape, vector, axis->vector);
  vec_free(&axes);
  return finish_vector(pool, &shape, mlir_integer_type(pool, 1, MLIR_SIGNLESS));
}

static void type_mask(Parser *p, Operands mask, const Term *vector) {
  if (!mask.count || !mlir_rank(vector))
    return;
  const Term *map = op_attribute(p, "permutation_map");
  op_set_type(p, mask,
              map ? derive_with(p, vector_transfer_mask, (const Term *[]){vector, map}, 2)
                  : with_element(p, vector, mlir_integer_type(p->pool, 1, MLIR_SIGNLESS)));
}

// Without a map, the vector covers the last dimensions of the base.
static void expect_default_map(Parser *p, uint32_t start, const Term *base, const Term *vector) {
  const Term *element = mlir_element(base);
  if (mlir_rank(base) >= 0 && mlir_is_known(element) && element->kind != MLIR_VECTOR &&
      mlir_rank(vector) > mlir_rank(base) && !op_attribute(p, "permutation_map") &&
      (mlir_rank(base) || mlir_element_count(vector) != 1))
    fail_at(p, span_since(p, start),
            "a vector with more dimensions than its base needs a `permutation_map`");
}

static Operands read_optional_operand(Parser *p, const char *group) {
  return at(p, ',') ? read_next_operand(p, group) : (Operands){0};
}

void vector_read_transfer_read(Parser *p) {
  Operands base = read_operand(p, "base");
  read_indices(p);
  Operands padding = read_next_operand(p, "padding");
  Operands mask = read_optional_operand(p, "mask");
  op_attr_dict(p);
  uint32_t start = token_span(p).start;
  const Term *base_type = read_colon_type(p);
  const Term *vector = read_next_type(p);
  expect_default_map(p, start, base_type, vector);
  op_set_type(p, base, base_type);
  op_set_type(p, padding, element_or_self(p, base_type));
  type_mask(p, mask, vector);
  op_set_result(p, 0, vector);
}

void vector_read_transfer_write(Parser *p) {
  Operands value = read_operand(p, "valueToStore");
  Operands base = read_next_operand(p, "base");
  read_indices(p);
  Operands mask = read_optional_operand(p, "mask");
  op_attr_dict(p);
  uint32_t start = token_span(p).start;
  const Term *vector = read_colon_type(p);
  const Term *base_type = read_next_type(p);
  expect_default_map(p, start, base_type, vector);
  op_set_type(p, value, vector);
  op_set_type(p, base, base_type);
  type_mask(p, mask, vector);
  if (gives_result(p, base_type))
    op_set_result(p, 0, base_type);
}

void vector_read_contract(Parser *p) {
  static const char *const KEYS[] = {"iterator_types", "indexing_maps"};
  read_trait(p, KEYS, COUNT_OF(KEYS));
  Operands left = read_operand(p, "lhs");
  Operands right = read_next_operand(p, "rhs");
  Operands accumulator = read_next_operand(p, "acc");
  op_attr_dict(p);
  op_set_type(p, left, read_colon_type(p));
  op_set_type(p, right, read_next_type(p));
  // MLIR passes over any further types.
  while (at(p, ','))
    read_next_type(p);
  expect_word(p, "into");
  const Term *type = parse_type(p);
  op_set_type(p, accumulator, type);
  op_set_result(p, 0, type);
  expect_required_attributes(p);
}

// [left, right], where the right may be a scalar.
static const Term *outer_product(TermPool *pool, const Term *const *parts) {
  if (!term_is(parts[0], MLIR_VECTOR) || !mlir_is_known(parts[1]))
    return NULL;
  VectorShape shape = {0};
  EACH (factor, parts, 2)
    if (term_is(*factor, MLIR_VECTOR) && (*factor)->number_count)
      add_dimension(&shape, *factor, 0);
  return finish_vector(pool, &shape, mlir_element(parts[0]));
}

void vector_read_outer_product(Parser *p) {
  Operands left = read_operand(p, "lhs");
  Operands right = read_next_operand(p, "rhs");
  Operands accumulator = read_optional_operand(p, "acc");
  op_attr_dict(p);
  const Term *factors[2];
  factors[0] = read_colon_type(p);
  factors[1] = read_next_type(p);
  const Term *type = derive_with(p, outer_product, factors, 2);
  op_set_type(p, left, factors[0]);
  op_set_type(p, right, factors[1]);
  op_set_type(p, accumulator, type);
  op_imply_result(p, type);
}

void vector_read_mask(Parser *p) {
  Operands mask = read_operand(p, "mask");
  Operands passed = read_optional_operand(p, "passthru");
  op_region_body(p, 0);
  op_attr_dict(p);
  op_set_type(p, mask, read_colon_type(p));
  if (passed.count && !at(p, TOKEN_ARROW))
    expect_token(p, TOKEN_ARROW);
  const Term *types = read_arrow_types(p);
  op_set_type(p, passed, term_child(types, 0));
  op_set_results(p, ALL_GROUPS, types);
}

// [first vector, mask]. The mask picks rows, and a vector of rank 0 counts as one of them.
static const Term *shuffled_vector(TermPool *pool, const Term *const *parts) {
  if (!term_is(parts[0], MLIR_VECTOR) || !term_is(parts[1], MLIR_DENSE_ARRAY))
    return NULL;
  VEC(int64_t) sizes = {0};
  vec_push(&sizes, parts[1]->number_count);
  for (uint32_t i = 1; i < parts[0]->number_count; i++)
    vec_push(&sizes, parts[0]->numbers[i]);
  const Term *type =
      mlir_shaped_type(pool, MLIR_VECTOR, sizes.items, sizes.count, mlir_element(parts[0]));
  vec_free(&sizes);
  return type;
}

void vector_read_shuffle(Parser *p) {
  const Term *vector = read_stated(p, "v1");
  op_imply_result(
      p, derive_with(p, shuffled_vector, (const Term *[]){vector, op_attribute(p, "mask")}, 2));
}
