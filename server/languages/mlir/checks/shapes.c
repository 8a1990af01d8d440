// Casts, slices, and other changes to the shape of memrefs and tensors.
#include "languages/mlir/checks/rules.h"

static void expect_same_element(OpCheck *check, const Term *from, const Term *to) {
  if (term_differs(mlir_element(from), mlir_element(to)))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "%s and %s must have the same element type", op_check_show(check, from),
                    op_check_show(check, to));
}

static bool strides_conflict(const Term *a, const Term *b) {
  if (!term_is(a, MLIR_STRIDED) || !term_is(b, MLIR_STRIDED))
    return false;
  return a->number_count && b->number_count && sizes_conflict(a->numbers[0], b->numbers[0]);
}

static void check_cast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  expect_same_element(check, from, to);
  bool memrefs = mlir_is_memref(from) && mlir_is_memref(to);
  const char *reason = NULL;
  if (shapes_conflict(from, to))
    reason = "their shapes differ";
  else if (memrefs && term_differs(term_child(from, 2), term_child(to, 2)))
    reason = "their memory spaces differ";
  else if (memrefs && strides_conflict(term_child(from, 1), term_child(to, 1)))
    reason = "their offsets differ";
  if (reason)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name, "%s cannot be cast to %s: %s",
                    op_check_show(check, from), op_check_show(check, to), reason);
}

// A list such as `[0, %i]` is an array with marks, and an operand for each mark.
static const Term *check_mixed_list(OpCheck *check, const char *attribute, int length) {
  const char *group = attribute + strlen("static_");
  const Term *list = attribute_of_kind(check, attribute, MLIR_DENSE_ARRAY);
  if (!list)
    return NULL;
  if (length >= 0 && list->number_count != (uint32_t)length)
    op_check_report(check, DIAG_ARITY, check->op->name, "`%s` must have %u value%s, but has %u",
                    group, COUNTED(length), list->number_count);
  int64_t marks = 0;
  EACH (number, list->numbers, list->number_count)
    marks += *number == MLIR_DYNAMIC;
  expect_count(check, group, marks, "dynamic value");
  return list;
}

// Whether `type` has these sizes, perhaps without some that are 1.
static bool has_reduced_shape(const Term *type, const Term *sizes) {
  uint32_t matched = 0;
  EACH (size, sizes->numbers, sizes->number_count) {
    if (matched < type->number_count && type->numbers[matched] == *size)
      matched++;
    else if (*size != 1)
      return false;
  }
  return matched == type->number_count;
}

static void check_slice_bounds(OpCheck *check, const Term *whole, const Term *offsets,
                               const Term *sizes, const Term *strides) {
  for (uint32_t i = 0; i < whole->number_count; i++) {
    int64_t offset = offsets->numbers[i];
    int64_t last = offset;
    if (whole->numbers[i] == MLIR_DYNAMIC || offset == MLIR_DYNAMIC || sizes->numbers[i] == 0)
      continue;
    if (sizes->numbers[i] != MLIR_DYNAMIC && strides->numbers[i] != MLIR_DYNAMIC &&
        (__builtin_mul_overflow(sizes->numbers[i] - 1, strides->numbers[i], &last) ||
         __builtin_add_overflow(last, offset, &last)))
      continue;
    if (last >= whole->numbers[i])
      REJECT(check, "the slice reaches index %lld in dimension %u, which is outside %s",
             (long long)last, i, op_check_show(check, whole));
  }
}

static void check_slice(OpCheck *check, const Term *whole, const Term *slice) {
  int rank = mlir_rank(whole);
  const Term *offsets = check_mixed_list(check, "static_offsets", rank);
  const Term *sizes = check_mixed_list(check, "static_sizes", rank);
  const Term *strides = check_mixed_list(check, "static_strides", rank);
  expect_same_element(check, whole, slice);
  if (check->failed || rank < 0 || !offsets || !sizes || !strides)
    return;
  if (mlir_rank(slice) >= 0 && !has_reduced_shape(slice, sizes))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "the sizes of the slice do not match its type, %s",
                    op_check_show(check, slice));
  check_slice_bounds(check, whole, offsets, sizes, strides);
}

static void check_extract_slice(OpCheck *check) {
  check_slice(check, operand_type(check, 0), result_type(check, 0));
}

static void check_insert_slice(OpCheck *check) {
  check_slice(check, operand_type(check, 1), operand_type(check, 0));
}

static void check_reinterpret_cast(OpCheck *check) {
  const Term *result = result_type(check, 0);
  check_mixed_list(check, "static_offsets", 1);
  const Term *sizes = check_mixed_list(check, "static_sizes", mlir_rank(result));
  check_mixed_list(check, "static_strides", mlir_rank(result));
  expect_same_element(check, operand_type(check, 0), result);
  for (int i = 0; sizes && !check->failed && i < mlir_rank(result); i++)
    if (sizes_conflict(sizes->numbers[i], result->numbers[i]))
      REJECT(check, "size %d is %lld, but the result is %s", i, (long long)sizes->numbers[i],
             op_check_show(check, result));
}

// The product of the next sizes, which a group must list in order. Advances `next`.
static int64_t group_size(OpCheck *check, const Term *group, const Term *expanded, uint32_t *next) {
  int64_t product = 1;
  EACH (index, group->children, group->child_count) {
    int64_t dimension = *next;
    mlir_integer_value(*index, &dimension);
    if (dimension != *next || *next >= expanded->number_count) {
      REJECT(check, "the groups must list the dimensions of %s in order",
             op_check_show(check, expanded));
      return MLIR_DYNAMIC;
    }
    int64_t size = expanded->numbers[(*next)++];
    bool dynamic = size == MLIR_DYNAMIC || product == MLIR_DYNAMIC;
    product = dynamic ? MLIR_DYNAMIC : (int64_t)((uint64_t)product * (uint64_t)size);
  }
  return product;
}

static void check_reassociation(OpCheck *check, const Term *expanded, const Term *collapsed) {
  const Term *groups = attribute_of_kind(check, "reassociation", MLIR_ARRAY);
  expect_same_element(check, expanded, collapsed);
  if (!term_is_certain(groups) || mlir_rank(expanded) < 0 || mlir_rank(collapsed) < 0)
    return;
  if (groups->child_count != collapsed->number_count) {
    REJECT(check, "there must be %u group%s, one for each dimension of %s, but there are %u",
           COUNTED(collapsed->number_count), op_check_show(check, collapsed), groups->child_count);
    return;
  }
  uint32_t next = 0;
  for (uint32_t i = 0; i < groups->child_count; i++) {
    int64_t size = group_size(check, groups->children[i], expanded, &next);
    if ((size == MLIR_DYNAMIC) != (collapsed->numbers[i] == MLIR_DYNAMIC))
      REJECT(check, "dimension %u of %s must be `?` exactly if its group has a `?`", i,
             op_check_show(check, collapsed));
    else if (size != collapsed->numbers[i])
      REJECT(check, "group %u has %lld elements, which does not match %s", i, (long long)size,
             op_check_show(check, collapsed));
  }
  if (groups->child_count && next != expanded->number_count)
    REJECT(check, "the groups must cover all dimensions of %s", op_check_show(check, expanded));
}

static void check_collapse(OpCheck *check) {
  check_reassociation(check, operand_type(check, 0), result_type(check, 0));
}

static void check_expand(OpCheck *check) {
  check_mixed_list(check, "static_output_shape", mlir_rank(result_type(check, 0)));
  check_reassociation(check, result_type(check, 0), operand_type(check, 0));
}

static void check_reshape(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  expect_same_element(check, from, to);
  if (mlir_element_count(from) >= 0 && mlir_element_count(to) >= 0 &&
      mlir_element_count(from) != mlir_element_count(to))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "%s and %s must have the same number of elements", op_check_show(check, from),
                    op_check_show(check, to));
}

// The second operand lists the sizes of the result.
static void check_shape_operand(OpCheck *check) {
  const Term *shape = operand_type(check, 1);
  const Term *result = result_type(check, 0);
  expect_same_element(check, operand_type(check, 0), result);
  if (mlir_rank(shape) == 1 && mlir_rank(result) >= 0 && shape->numbers[0] != mlir_rank(result))
    REJECT(check, "the shape must have %u element%s, one for each dimension of %s, but is %s",
           COUNTED(result->number_count), op_check_show(check, result),
           op_check_show(check, shape));
}

static void check_tensor_reshape(OpCheck *check) {
  check_reshape(check);
  check_shape_operand(check);
}

static void check_concat(OpCheck *check) {
  const Term *result = result_type(check, 0);
  MlirOperands inputs = mlir_operands(check->op);
  int dimension = expect_dimension(check, op_is(check->op, "tosa.concat") ? "axis" : "dim", result);
  if (dimension < 0)
    return;
  int64_t total = 0;
  EACH (input, inputs.items, inputs.count) {
    const Term *type = type_of(check, input);
    bool fits = mlir_rank(type) < 0 || mlir_rank(type) == mlir_rank(result);
    for (int i = 0; fits && i < mlir_rank(type); i++)
      fits = i == dimension || !sizes_conflict(type->numbers[i], result->numbers[i]);
    expect_same_element(check, type, result);
    if (!fits)
      op_check_report(check, DIAG_TYPE_CONSTRAINT, input->span, "%s cannot be a part of %s",
                      op_check_show(check, type), op_check_show(check, result));
    if (total == MLIR_DYNAMIC || mlir_rank(type) <= dimension || type->numbers[dimension] < 0 ||
        __builtin_add_overflow(total, type->numbers[dimension], &total))
      total = MLIR_DYNAMIC;
  }
  if (inputs.count && sizes_conflict(total, result->numbers[dimension]))
    REJECT(check, "the parts add up to size %lld in dimension %d, but the result is %s",
           (long long)total, dimension, op_check_show(check, result));
}

static void check_memref_transpose(OpCheck *check) {
  const Term *map = attribute_of_kind(check, "permutation", MLIR_AFFINE_MAP);
  if (!term_is_certain(map))
    return;
  TermPool *pool = check_terms(check->checker);
  int64_t *order = ARENA_NEW(&pool->arena, int64_t, map->child_count + 1);
  for (uint32_t i = 0; i < map->child_count; i++) {
    if (!term_is(map->children[i], MLIR_AFFINE_DIMENSION))
      return;
    order[i] = map->children[i]->numbers[0];
  }
  expect_same_element(check, operand_type(check, 0), result_type(check, 0));
  expect_transposed(check, operand_type(check, 0), result_type(check, 0),
                    mlir_numbers(pool, MLIR_NUMBERS, order, map->child_count));
}

static void check_tosa_transpose(OpCheck *check) {
  const Term *order = attribute_of_kind(check, "perms", MLIR_DENSE_ARRAY);
  if (order)
    expect_transposed(check, operand_type(check, 0), result_type(check, 0), order);
}

static void check_tosa_reduction(OpCheck *check) {
  const Term *input = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  int axis = expect_dimension(check, "axis", input);
  if (axis < 0 || mlir_rank(result) < 0)
    return;
  bool fits = mlir_rank(result) == mlir_rank(input);
  for (int i = 0; fits && i < mlir_rank(input); i++)
    fits = !sizes_conflict(result->numbers[i], i == axis ? 1 : input->numbers[i]);
  if (!fits)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, mlir_result_span(check->op, 0),
                    "the result must be like %s with size 1 in dimension %d, but is %s",
                    op_check_show(check, input), axis, op_check_show(check, result));
}

const OpRule SHAPE_RULES[] = {
    {"memref.cast tensor.cast", check_cast},
    {"memref.subview tensor.extract_slice", check_extract_slice},
    {"tensor.insert_slice tensor.parallel_insert_slice", check_insert_slice},
    {"memref.reinterpret_cast", check_reinterpret_cast},
    {"memref.collapse_shape tensor.collapse_shape", check_collapse},
    {"memref.expand_shape tensor.expand_shape", check_expand},
    {"tosa.reshape vector.shape_cast", check_reshape},
    {"tensor.reshape", check_tensor_reshape},
    {"memref.reshape", check_shape_operand},
    {"tensor.concat tosa.concat", check_concat},
    {"memref.transpose", check_memref_transpose},
    {"tosa.transpose", check_tosa_transpose},
    {"tosa.reduce_all tosa.reduce_any tosa.reduce_max tosa.reduce_min tosa.reduce_product "
     "tosa.reduce_sum",
     check_tosa_reduction},
    {0},
};
