// A layout here is an offset and then a stride for each dimension: see strided_layout.
#include "languages/mlir/dialects/memref/layouts.h"

#include "languages/mlir/dialects/common/rules.h"

static const Term *layout_of(const Term *memref) {
  return term_child(memref, 1);
}

static bool spaces_differ(OpCheck *check) {
  return term_differs(term_child(operand_type(check, 0), 2), term_child(result_type(check, 0), 2));
}

static void expect_same_space(OpCheck *check) {
  if (spaces_differ(check))
    REJECT_TYPES(check, "%s and %s must be in the same memory space",
                 op_check_show(check, operand_type(check, 0)),
                 op_check_show(check, result_type(check, 0)));
}

// MLIR takes `strided<[]>` and `strided<[1]>` for no layout, though the types differ.
static bool has_proper_strides(const Term *memref) {
  const Term *layout = layout_of(memref);
  if (!term_is(layout, MLIR_STRIDED))
    return false;
  return layout->numbers[0] || layout->number_count > 2 ||
         (layout->number_count == 2 && layout->numbers[1] != 1);
}

static const Term *make_strided(OpCheck *check, const int64_t *layout, uint32_t rank) {
  return mlir_numbers(check_terms(check->checker), MLIR_STRIDED, layout, rank + 1);
}

static void reject_layout(OpCheck *check, const Term *wanted) {
  const Term *result = result_type(check, 0);
  if (term_is(wanted, MLIR_ABSENT))
    REJECT_TYPES(check, "the result must have no layout, like its source, but is %s",
                 op_check_show(check, result));
  else
    REJECT_TYPES(check, "the result must have the layout %s, but is %s",
                 op_check_show(check, wanted), op_check_show(check, result));
}

void memref_check_cast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  check_cast(check);
  if (spaces_differ(check))
    reject_cast_because(check, "their memory spaces differ");
  if (term_is(from, MLIR_UNRANKED_MEMREF) && term_is(to, MLIR_UNRANKED_MEMREF))
    reject_cast_because(check, "one of them must have a rank");
  const int64_t *before = strided_layout(check, from);
  const int64_t *after = strided_layout(check, to);
  if (check->failed || !before || !after)
    return;
  if (sizes_conflict(before[0], after[0]))
    reject_cast_because(check, "their offsets differ");
  // The stride of a single element means nothing.
  for (uint32_t i = 0; i < from->number_count; i++)
    if (from->numbers[i] != 1 && to->numbers[i] != 1 && sizes_conflict(before[i + 1], after[i + 1]))
      reject_cast_because(check, "their strides differ");
}

// Whether `type` has these sizes and strides, but for some dimensions of size 1.
static bool has_reduced_layout(const Term *type, const int64_t *layout, const Term *sizes,
                               const int64_t *whole) {
  uint32_t matched = 0;
  for (uint32_t i = 0; i < sizes->number_count; i++) {
    if (matched < type->number_count && type->numbers[matched] == sizes->numbers[i] &&
        layout[matched + 1] == whole[i + 1])
      matched++;
    else if (sizes->numbers[i] != 1)
      return false;
  }
  return matched == type->number_count && layout[0] == whole[0];
}

// Leaves out the strides of the dimensions that `type` has dropped.
static void reduce_layout(const Term *type, const Term *sizes, int64_t *layout) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sizes->number_count && kept < type->number_count; i++)
    if (type->numbers[kept] == sizes->numbers[i])
      layout[++kept] = layout[i + 1];
}

void memref_check_subview(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  check_slice(check, source, result);
  expect_same_space(check);
  const Term *offsets = attribute_of_kind(check, "static_offsets", MLIR_DENSE_ARRAY);
  const Term *sizes = attribute_of_kind(check, "static_sizes", MLIR_DENSE_ARRAY);
  const Term *steps = attribute_of_kind(check, "static_strides", MLIR_DENSE_ARRAY);
  const int64_t *before = strided_layout(check, source);
  const int64_t *after = strided_layout(check, result);
  if (check->failed || !offsets || !sizes || !steps || !before || !after)
    return;
  int64_t *wanted = numbers_new(check, source->number_count + 1);
  wanted[0] = before[0];
  for (uint32_t i = 0; i < source->number_count; i++) {
    wanted[0] = size_sum(wanted[0], size_product(offsets->numbers[i], before[i + 1]));
    wanted[i + 1] = size_product(steps->numbers[i], before[i + 1]);
  }
  if (has_reduced_layout(result, after, sizes, wanted))
    return;
  reduce_layout(result, sizes, wanted);
  reject_layout(check, make_strided(check, wanted, result->number_count));
}

void memref_check_reinterpret_cast(OpCheck *check) {
  const Term *result = result_type(check, 0);
  const Term *offset = check_mixed_list(check, "static_offsets", 1);
  const Term *sizes = check_mixed_list(check, "static_sizes", mlir_rank(result));
  const Term *strides = check_mixed_list(check, "static_strides", mlir_rank(result));
  expect_same_element(check, operand_type(check, 0), result);
  expect_same_space(check);
  for (int i = 0; sizes && !check->failed && i < mlir_rank(result); i++)
    if (sizes_conflict(sizes->numbers[i], result->numbers[i]))
      REJECT(check, "size %d is %lld, but the result is %s", i, (long long)sizes->numbers[i],
             op_check_show(check, result));
  const int64_t *layout = strided_layout(check, result);
  if (check->failed || !offset || !strides || !layout)
    return;
  expect_not_negative(check, offset, "offsets");
  int64_t *wanted = numbers_new(check, result->number_count + 1);
  bool fits = true;
  for (uint32_t i = 0; i <= result->number_count; i++) {
    wanted[i] = i ? strides->numbers[i - 1] : offset->numbers[0];
    fits &= !sizes_conflict(wanted[i], layout[i]);
  }
  if (!fits)
    reject_layout(check, make_strided(check, wanted, result->number_count));
}

// Fills in the strides of the result from those of the source. The groups are in order.
typedef void Restride(OpCheck *check, const Term *groups, const int64_t *source, int64_t *result);

static void check_regrouped_layout(OpCheck *check, Restride *restride) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  const Term *groups = attribute_of_kind(check, "reassociation", MLIR_ARRAY);
  expect_same_space(check);
  const int64_t *layout = strided_layout(check, source);
  if (check->failed || !term_is_certain(groups) || !layout || !strided_layout(check, result))
    return;
  const Term *wanted = layout_of(source);
  if (wanted->kind == MLIR_STRIDED) {
    if (!has_proper_strides(source))
      return;
    int64_t *numbers = numbers_new(check, result->number_count + 1);
    numbers[0] = layout[0];
    restride(check, groups, layout + 1, numbers + 1);
    wanted = make_strided(check, numbers, result->number_count);
  }
  if (term_differs(wanted, layout_of(result)))
    reject_layout(check, wanted);
}

// The stride of the dimensions from `first` to `last` as one.
static int64_t collapsed_stride(OpCheck *check, const int64_t *strides, uint32_t first,
                                uint32_t last) {
  const Term *source = operand_type(check, 0);
  const int64_t *sizes = source->numbers;
  uint32_t inner = last;
  while (inner > first && sizes[inner] == 1)
    inner--;
  int64_t stride = inner == first || sizes[inner] != MLIR_DYNAMIC ? strides[inner] : MLIR_DYNAMIC;
  int64_t reach = stride;
  for (uint32_t i = last; i > first; i--) {
    reach = size_product(reach, sizes[i]);
    if (sizes[i - 1] != 1 && sizes_conflict(reach, strides[i - 1]))
      REJECT(check, "dimensions %u and %u of %s are not contiguous, so they cannot be collapsed",
             i - 1, i, op_check_show(check, source));
  }
  return stride;
}

static void collapse_strides(OpCheck *check, const Term *groups, const int64_t *source,
                             int64_t *result) {
  uint32_t first = 0;
  for (uint32_t i = 0; i < groups->child_count; i++) {
    uint32_t size = groups->children[i]->child_count;
    result[i] = size ? collapsed_stride(check, source, first, first + size - 1) : 1;
    first += size;
  }
}

static void expand_strides(OpCheck *check, const Term *groups, const int64_t *source,
                           int64_t *result) {
  const Term *expanded = result_type(check, 0);
  uint32_t next = expanded->number_count;
  for (uint32_t i = groups->child_count; i-- > 0;) {
    int64_t stride = source[i];
    for (uint32_t j = 0; j < groups->children[i]->child_count; j++) {
      result[--next] = stride;
      stride = size_product(stride, expanded->numbers[next]);
    }
  }
  // What is left comes from a rank of 0.
  while (next > 0)
    result[--next] = 1;
}

void memref_check_collapse(OpCheck *check) {
  check_collapse(check);
  check_regrouped_layout(check, collapse_strides);
}

void memref_check_expand(OpCheck *check) {
  check_expand(check);
  const Term *sizes = attribute_of_kind(check, "static_output_shape", MLIR_DENSE_ARRAY);
  if (sizes)
    expect_shape(check, "as `output_shape` says, the result", result_type(check, 0), sizes->numbers,
                 sizes->number_count);
  check_regrouped_layout(check, expand_strides);
}

static void expect_no_layouts(OpCheck *check) {
  const Term *types[] = {operand_type(check, 0), result_type(check, 0)};
  EACH (type, types, COUNT_OF(types))
    if (has_proper_strides(*type))
      REJECT_TYPES(check, "%s takes and gives no layout, but has %s", check->info->name.data,
                   op_check_show(check, *type));
}

void memref_check_view(OpCheck *check) {
  expect_dynamic_sizes(check, "sizes");
  expect_no_layouts(check);
  expect_same_space(check);
}

void memref_check_reshape(OpCheck *check) {
  check_shape_operand(check);
  expect_no_layouts(check);
}
