#include "languages/mlir/terms/terms.h"

static bool is_function(const Term *type) {
  return term_is(type, MLIR_FUNCTION) || mlir_is_dialect_type(type, "llvm.func");
}

const Term *mlir_inputs(const Term *function) {
  return is_function(function) ? term_child(function, 0) : NULL;
}

const Term *mlir_outputs(const Term *function) {
  return is_function(function) ? term_child(function, 1) : NULL;
}

int64_t mlir_element_count(const Term *type) {
  if (mlir_rank(type) < 0)
    return -1;
  int64_t count = 1;
  for (uint32_t i = 0; i < type->number_count; i++)
    if (type->numbers[i] < 0 || __builtin_mul_overflow(count, type->numbers[i], &count))
      return -1;
  return count;
}

const Term *mlir_attribute_type(const Term *attribute) {
  switch (attribute ? attribute->kind : TERM_LIST) {
  case MLIR_INTEGER_ATTRIBUTE:
  case MLIR_FLOAT_ATTRIBUTE:
  case MLIR_STRING:
  case MLIR_DENSE:
  case MLIR_SPARSE:
  case MLIR_RESOURCE:
    return term_child(attribute, 0);
  default:
    return NULL;
  }
}

bool mlir_integer_value(const Term *attribute, int64_t *value) {
  if (!term_is(attribute, MLIR_INTEGER_ATTRIBUTE) || attribute->text.size)
    return false;
  *value = attribute->numbers[0];
  return true;
}

bool mlir_keeps_dimensions(const Term *map) {
  if (!term_is(map, MLIR_AFFINE_MAP) || map->numbers[0] != map->child_count)
    return false;
  for (uint32_t i = 0; i < map->child_count; i++)
    if (!term_is(map->children[i], MLIR_AFFINE_DIMENSION) || map->children[i]->numbers[0] != i)
      return false;
  return true;
}

const Term *mlir_entry(const Term *dictionary, Str key) {
  for (uint32_t i = 0; term_is(dictionary, MLIR_DICTIONARY) && i < dictionary->child_count; i++)
    if (dictionary->children[i] && str_equal(dictionary->children[i]->text, key))
      return dictionary->children[i];
  return NULL;
}

const Term *mlir_leaf(TermPool *pool, unsigned kind, Str text) {
  return term_make(pool, &(Term){.kind = kind, .text = text});
}

const Term *mlir_node(TermPool *pool, unsigned kind, const Term *const *children, uint32_t count) {
  return term_make(pool, &(Term){.kind = kind, .children = children, .child_count = count});
}

const Term *mlir_numbers(TermPool *pool, unsigned kind, const int64_t *numbers, uint32_t count) {
  return term_make(pool, &(Term){.kind = kind, .numbers = numbers, .number_count = count});
}

const Term *mlir_integer_type(TermPool *pool, int64_t width, MlirSignedness signedness) {
  return mlir_numbers(pool, MLIR_INTEGER, (int64_t[]){width, signedness}, 2);
}

const Term *mlir_index_type(TermPool *pool) {
  return term_make(pool, &(Term){.kind = MLIR_INDEX});
}

const Term *mlir_function_type(TermPool *pool, const Term *inputs, const Term *outputs) {
  return mlir_node(pool, MLIR_FUNCTION, (const Term *[]){inputs, outputs}, 2);
}

const Term *mlir_shaped_type(TermPool *pool, unsigned kind, const int64_t *sizes, uint32_t rank,
                             const Term *element) {
  bool is_memref = kind == MLIR_MEMREF || kind == MLIR_UNRANKED_MEMREF;
  const Term *absent = is_memref ? mlir_leaf(pool, MLIR_ABSENT, STR("")) : NULL;
  return term_make(pool, &(Term){.kind = kind,
                                 .numbers = sizes,
                                 .number_count = rank,
                                 .children = (const Term *[]){element, absent, absent},
                                 .child_count = is_memref ? 3 : 1});
}

const Term *mlir_with_element(TermPool *pool, const Term *type, const Term *element) {
  if (!mlir_is_shaped(type))
    return mlir_is_known(type) ? element : NULL;
  const Term *children[] = {element, term_child(type, 1), term_child(type, 2)};
  Term shape = *type;
  shape.children = children;
  shape.flags = 0;
  return term_make(pool, &shape);
}

const Term *mlir_integer_attribute(TermPool *pool, int64_t value, const Term *type) {
  return term_make(pool, &(Term){.kind = MLIR_INTEGER_ATTRIBUTE,
                                 .numbers = &value,
                                 .number_count = 1,
                                 .children = &type,
                                 .child_count = 1});
}

const Term *mlir_dense_array(TermPool *pool, int width, const int64_t *values, uint32_t count) {
  const Term *element = mlir_integer_type(pool, width, MLIR_SIGNLESS);
  return term_make(pool, &(Term){.kind = MLIR_DENSE_ARRAY,
                                 .numbers = values,
                                 .number_count = count,
                                 .children = &element,
                                 .child_count = 1});
}

const Term *mlir_make_entry(TermPool *pool, Str key, const Term *value) {
  return term_make(pool,
                   &(Term){.kind = MLIR_ENTRY, .text = key, .children = &value, .child_count = 1});
}
