#include "languages/mlir/dialects/vector/memory.h"

#include "ir/walk.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/vector/readers.h"

void vector_expect_mask(OpCheck *check, const Term *vector) {
  const Op *parent = exact_parent(check);
  if (!op_is(parent, "vector.mask"))
    return;
  TermPool *pool = check_terms(check->checker);
  const Term *mask = resolved(check, mlir_operands(parent).items->type);
  const Term *wanted =
      mlir_rank(vector) > 0
          ? mlir_with_element(pool, vector, mlir_integer_type(pool, 1, MLIR_SIGNLESS))
          : NULL;
  if (term_differs(mask, wanted) &&
      REJECT_TYPES(check, "this takes a mask of type %s, but is given %s",
                   op_check_show(check, wanted), op_check_show(check, mask)))
    check_relate(check->checker, parent, parent->name, "the mask");
  Types given = types_of_results(check, parent);
  if (given.count == 1)
    expect_type(check, check->op->name, "like that of the vector.mask around it, the result",
                result_type(check, 0), given.items[0]);
}

static const Term *transferred(OpCheck *check) {
  return accessed_type(check, "valueToStore");
}

void vector_check_masked_access(OpCheck *check) {
  const Term *base = type_named(check, "base");
  expect_count(check, "indices", mlir_rank(base), "dimension");
  if (!term_is(mlir_element(base), MLIR_VECTOR))
    expect_type(check, check->op->name, "the vector's element type",
                mlir_element(transferred(check)), mlir_element(base));
}

void vector_check_access(OpCheck *check) {
  const Term *base = type_named(check, "base");
  const Term *vector = transferred(check);
  vector_check_masked_access(check);
  if (term_is(mlir_element(base), MLIR_VECTOR))
    expect_type(check, check->op->name, "like the memref's elements, the vector", vector,
                mlir_element(base));
  const int64_t *layout = strided_layout(check, base);
  if (layout && base->number_count && sizes_conflict(layout[base->number_count], 1) &&
      mlir_element_count(vector) > 1)
    REJECT_TYPES(check, "the last dimension of %s must have stride 1", op_check_show(check, base));
}

void vector_check_compressed_access(OpCheck *check) {
  const Term *vector = transferred(check);
  const Term *mask = type_named(check, "mask");
  vector_check_masked_access(check);
  if (mlir_rank(vector) > 0 && mlir_rank(mask) > 0 && vector->numbers[0] != mask->numbers[0])
    REJECT_TYPES(check, "%s cannot be the mask of %s", op_check_show(check, mask),
                 op_check_show(check, vector));
}

void vector_check_gather(OpCheck *check) {
  expect_count(check, "offsets", mlir_rank(type_named(check, "base")), "dimension");
  vector_expect_mask(check, type_named(check, "indices"));
}

// Each result is a dimension of the base, or in a read also 0, which broadcasts.
static void check_permutation_map(OpCheck *check, const Term *map) {
  bool reads = declares(check, "padding");
  int64_t *dimensions = numbers_new(check, map->child_count);
  uint32_t count = 0;
  bool fits = true;
  EACH (result, map->children, map->child_count) {
    if (term_is(*result, MLIR_AFFINE_DIMENSION))
      dimensions[count++] = (*result)->numbers[0];
    else if (*result && !((*result)->flags & TERM_LOOSE))
      fits &= reads && (*result)->kind == MLIR_AFFINE_CONSTANT && !(*result)->numbers[0];
  }
  if (!fits || !are_dimensions(dimensions, count, (uint32_t)map->numbers[0]))
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("permutation_map")),
                    "each result of the map must be a dimension of its own%s",
                    reads ? ", or 0" : "");
}

// As MLIR's default data layout has it.
static int64_t storage_bits(const Term *scalar) {
  return term_is(scalar, MLIR_INDEX) ? 64 : mlir_bit_width(scalar);
}

// The elements may be of another type than the base's, as long as a row fills whole ones of those.
static void check_row_bits(OpCheck *check, const Term *base, const Term *vector) {
  int64_t unit = storage_bits(mlir_element(base));
  int64_t each = storage_bits(mlir_element(vector));
  int64_t row =
      size_product(each, vector->number_count ? vector->numbers[vector->number_count - 1] : 1);
  if (unit > 0 && each > 0 && row > 0 && row % unit)
    REJECT_TYPES(check, "a row of %s does not fill whole elements of %s",
                 op_check_show(check, vector), op_check_show(check, base));
}

void vector_check_transfer(OpCheck *check) {
  const Term *base = type_named(check, "base");
  const Term *vector = transferred(check);
  const Term *map = attribute_of_kind(check, "permutation_map", MLIR_AFFINE_MAP);
  const Term *in_bounds = attribute_of_kind(check, "in_bounds", MLIR_ARRAY);
  expect_count(check, "indices", mlir_rank(base), "dimension");
  if (mlir_rank(base) < 0 || mlir_rank(vector) < 0 || !mlir_is_known(mlir_element(base)) ||
      term_is(mlir_element(base), MLIR_VECTOR))
    return;
  if (declares(check, "padding"))
    expect_type(check, check->op->name, "the type of the padding", type_named(check, "padding"),
                mlir_element(base));
  if (map && (map->numbers[0] != mlir_rank(base) || map->child_count != vector->number_count))
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("permutation_map")),
                    "the map must go from the %u dimension%s of the base to the %u of the vector",
                    COUNTED(base->number_count), vector->number_count);
  if (in_bounds && in_bounds->child_count != vector->number_count)
    op_check_report(
        check, DIAG_ATTRIBUTE, attribute_span(check, STR("in_bounds")),
        "`in_bounds` must have %u element%s, one for each dimension of the vector, but has %u",
        COUNTED(vector->number_count), in_bounds->child_count);
  if (map)
    check_permutation_map(check, map);
  check_row_bits(check, base, vector);
  if (mlir_has_attribute(check->op, "permutation_map"))
    vector = vector_transfer_mask(check_terms(check->checker), (const Term *[]){vector, map});
  vector_expect_mask(check, vector);
}
