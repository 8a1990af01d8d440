// The `tensor` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static void check_index_arguments(OpCheck *check) {
  int rank = mlir_rank(result_type(check, 0));
  if (rank < 0)
    return;
  Types indices = types_new(check, rank);
  while (indices.count < (uint32_t)rank)
    indices.items[indices.count++] = mlir_index_type(check_terms(check->checker));
  expect_arguments(check, 0, indices);
}

static void check_generate(OpCheck *check) {
  expect_dynamic_sizes(check, "dynamicExtents");
  check_index_arguments(check);
}

static void check_pad(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  const Term *low = attribute_of_kind(check, "static_low", MLIR_DENSE_ARRAY);
  const Term *high = attribute_of_kind(check, "static_high", MLIR_DENSE_ARRAY);
  check_index_arguments(check);
  int rank = mlir_rank(source);
  if (!low || !high || rank < 0 || mlir_rank(result) < 0)
    return;
  if ((int)low->number_count != rank || (int)high->number_count != rank ||
      mlir_rank(result) != rank) {
    REJECT(check, "`low`, `high` and the result must each have %u dimension%s, like the source",
           COUNTED(rank));
    return;
  }
  for (int i = 0; i < rank; i++) {
    int64_t size;
    if (source->numbers[i] != MLIR_DYNAMIC && low->numbers[i] != MLIR_DYNAMIC &&
        high->numbers[i] != MLIR_DYNAMIC &&
        !__builtin_add_overflow(source->numbers[i], low->numbers[i], &size) &&
        !__builtin_add_overflow(size, high->numbers[i], &size) &&
        sizes_conflict(size, result->numbers[i]))
      REJECT(check, "padding makes dimension %d of size %lld, but the result is %s", i,
             (long long)size, op_check_show(check, result));
  }
}

static void check_tensor_yield(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  Types results = parent && mlir_is_exact(parent) ? types_of_results(check, parent) : (Types){0};
  if (results.count == 1)
    expect_operands(check, DIAG_RETURN_MISMATCH, mlir_operands(check->op),
                    (Types){(const Term *[]){mlir_element(results.items[0])}, 1},
                    "the tensor holds");
}

static void check_insert_slice(OpCheck *check) {
  check_slice(check, operand_type(check, 1), operand_type(check, 0));
}

static void check_tensor_reshape(OpCheck *check) {
  check_reshape(check);
  check_shape_operand(check);
}

static void check_concat(OpCheck *check) {
  check_concatenation(check, "dim");
}

static const OpHooks OPS[] = {
    {"tensor.extract tensor.insert", .check = check_indices},
    {"tensor.empty tensor.splat", .check = check_dynamic_sizes},
    {"tensor.generate", .check = check_generate},
    {"tensor.pad", .check = check_pad},
    {"tensor.yield", .check = check_tensor_yield},
    {"tensor.cast", .check = check_cast},
    {"tensor.bitcast", .check = check_same_width},
    {"tensor.extract_slice", .check = check_extract_slice},
    {"tensor.insert_slice tensor.parallel_insert_slice", .check = check_insert_slice},
    {"tensor.collapse_shape", .check = check_collapse},
    {"tensor.expand_shape", .check = check_expand},
    {"tensor.reshape", .check = check_tensor_reshape},
    {"tensor.concat", .check = check_concat},
    {0},
};

const DialectHooks TENSOR_HOOKS = {"tensor", OPS, NULL};
