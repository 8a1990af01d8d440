// Casts, slices, and other changes to the shape of memrefs, tensors and vectors.
#include "languages/mlir/dialects/common/rules.h"

void expect_same_element(OpCheck *check, const Term *from, const Term *to) {
  if (term_differs(mlir_element(from), mlir_element(to)))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "%s and %s must have the same element type", op_check_show(check, from),
                    op_check_show(check, to));
}

void expect_shape(OpCheck *check, const char *what, const Term *type, const int64_t *sizes,
                  uint32_t rank) {
  if (mlir_rank(type) < 0)
    return;
  Term wanted = *type;
  wanted.numbers = sizes;
  wanted.number_count = rank;
  if (!shapes_conflict(type, &wanted))
    return;
  unsigned kind = type->kind;
  const Term *shown =
      mlir_shaped_type(check_terms(check->checker), kind, sizes, rank, mlir_element(type));
  REJECT_TYPES(check, "%s must have the shape of %s, but is %s", what, op_check_show(check, shown),
               op_check_show(check, type));
}

void reject_cast_because(OpCheck *check, const char *reason) {
  REJECT_TYPES(check, "%s cannot be cast to %s: %s", op_check_show(check, operand_type(check, 0)),
               op_check_show(check, result_type(check, 0)), reason);
}

void check_cast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  expect_same_element(check, from, to);
  if (shapes_conflict(from, to))
    reject_cast_because(check, "their shapes differ");
}

const Term *check_mixed_list(OpCheck *check, const char *attribute, int length) {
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

void expect_not_negative(OpCheck *check, const Term *list, const char *what) {
  EACH (number, list->numbers, list->number_count)
    if (*number < 0 && *number != MLIR_DYNAMIC)
      REJECT(check, "%s cannot be negative, but one is %lld", what, (long long)*number);
}

void check_slice(OpCheck *check, const Term *whole, const Term *slice) {
  int rank = mlir_rank(whole);
  const Term *offsets = check_mixed_list(check, "static_offsets", rank);
  const Term *sizes = check_mixed_list(check, "static_sizes", rank);
  const Term *strides = check_mixed_list(check, "static_strides", rank);
  expect_same_element(check, whole, slice);
  if (check->failed || rank < 0 || !offsets || !sizes || !strides)
    return;
  expect_not_negative(check, offsets, "offsets");
  expect_not_negative(check, sizes, "sizes");
  if (mlir_rank(slice) >= 0 && !has_reduced_shape(slice, sizes))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "the sizes of the slice do not match its type, %s",
                    op_check_show(check, slice));
  check_slice_bounds(check, whole, offsets, sizes, strides);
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
  if (!groups->child_count && mlir_element_count(expanded) > 1)
    REJECT(check, "only sizes of 1 can stand for a rank of 0, and %s has others",
           op_check_show(check, expanded));
  if (groups->child_count && next != expanded->number_count)
    REJECT(check, "the groups must cover all dimensions of %s", op_check_show(check, expanded));
}

void check_collapse(OpCheck *check) {
  check_reassociation(check, operand_type(check, 0), result_type(check, 0));
}

void check_expand(OpCheck *check) {
  const Term *result = result_type(check, 0);
  check_mixed_list(check, "static_output_shape", mlir_rank(result));
  check_reassociation(check, result, operand_type(check, 0));
}

void check_reshape(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  expect_same_element(check, from, to);
  if (mlir_element_count(from) >= 0 && mlir_element_count(to) >= 0 &&
      mlir_element_count(from) != mlir_element_count(to))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "%s and %s must have the same number of elements", op_check_show(check, from),
                    op_check_show(check, to));
}

void check_shape_operand(OpCheck *check) {
  const Term *shape = operand_type(check, 1);
  const Term *result = result_type(check, 0);
  expect_same_element(check, operand_type(check, 0), result);
  if (mlir_rank(shape) == 1 && mlir_rank(result) >= 0 && shape->numbers[0] != mlir_rank(result))
    REJECT(check, "the shape must have %u element%s, one for each dimension of %s, but is %s",
           COUNTED(result->number_count), op_check_show(check, result),
           op_check_show(check, shape));
}

void check_concatenation(OpCheck *check, const char *axis) {
  const Term *result = result_type(check, 0);
  MlirOperands inputs = mlir_operands(check->op);
  int dimension = expect_dimension(check, axis, result);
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

void expect_transposed(OpCheck *check, const Term *from, const Term *to, const Term *permutation) {
  if (mlir_rank(from) < 0 || mlir_rank(to) < 0)
    return;
  if (permutation->number_count != from->number_count ||
      !is_permutation(permutation->numbers, permutation->number_count)) {
    REJECT(check, "the permutation must list each dimension of %s once",
           op_check_show(check, from));
    return;
  }
  bool fits = to->number_count == from->number_count;
  for (uint32_t i = 0; fits && i < to->number_count; i++)
    fits = !sizes_conflict(to->numbers[i], from->numbers[permutation->numbers[i]]);
  if (!fits)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "this permutation does not turn %s into %s", op_check_show(check, from),
                    op_check_show(check, to));
}

const int64_t *mark_dimensions(OpCheck *check, const Term *list, uint32_t rank) {
  int64_t *marks = numbers_new(check, rank);
  EACH (dimension, list->numbers, list->number_count)
    if (*dimension >= 0 && *dimension < rank)
      marks[*dimension] = 1;
  return marks;
}

const int64_t *sizes_without(OpCheck *check, const Term *type, const Term *dimensions) {
  const int64_t *is_listed = mark_dimensions(check, dimensions, type->number_count);
  int64_t *sizes = numbers_new(check, type->number_count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < type->number_count; i++)
    if (!is_listed[i])
      sizes[kept++] = type->numbers[i];
  return sizes;
}
