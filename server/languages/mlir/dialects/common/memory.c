// Making, reading and writing memrefs and tensors.
#include "languages/mlir/dialects/common/rules.h"

void check_indices(OpCheck *check) {
  int group = op_info_find(check->info, PART_OPERAND, STR("indices"));
  const Term *shaped = type_named(check, check->info->operands[group - 1].name.data);
  expect_count(check, "indices", mlir_rank(shaped), "dimension");
}

void expect_dynamic_sizes(OpCheck *check, const char *group) {
  expect_count(check, group, dynamic_size_count(result_type(check, 0)), "`?` in the result");
}

void check_dynamic_sizes(OpCheck *check) {
  expect_dynamic_sizes(check, "dynamicSizes");
}

// -1 if it is not known.
static int64_t layout_symbol_count(const Term *memref) {
  const Term *layout = term_child(memref, 1);
  if (term_is(layout, MLIR_AFFINE_MAP))
    return mlir_keeps_dimensions(layout) ? 0 : layout->numbers[1];
  if (!term_is(layout, MLIR_STRIDED))
    return term_is(layout, MLIR_ABSENT) ? 0 : -1;
  int64_t count = 0;
  EACH (number, layout->numbers, layout->number_count)
    count += *number == MLIR_DYNAMIC;
  return count;
}

void check_allocation(OpCheck *check) {
  check_dynamic_sizes(check);
  expect_count(check, "symbolOperands", layout_symbol_count(result_type(check, 0)),
               "symbol of the layout");
}

const int64_t *strided_layout(OpCheck *check, const Term *memref) {
  if (!term_is(memref, MLIR_MEMREF))
    return NULL;
  const Term *layout = term_child(memref, 1);
  uint32_t rank = memref->number_count;
  if (term_is(layout, MLIR_STRIDED))
    return layout->number_count == rank + 1 ? layout->numbers : NULL;
  if (!term_is(layout, MLIR_ABSENT))
    return NULL;
  int64_t *numbers = numbers_new(check, rank + 1);
  int64_t stride = 1;
  for (uint32_t i = rank; i > 0; i--) {
    // MLIR has no one answer for the strides around an empty dimension.
    if (!memref->numbers[i - 1])
      return NULL;
    numbers[i] = stride;
    stride = size_product(stride, memref->numbers[i - 1]);
  }
  return numbers;
}
