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

static void check_extract_slice(OpCheck *check) {
  check_slice(check, operand_type(check, 0), result_type(check, 0));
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

// The last dimension of the indices holds a coordinate for each of the listed dimensions of
// `whole`. `part` has the other dimensions of the indices, and then those of `whole`, where the
// listed ones are 1 or are left out.
static void check_coordinates(OpCheck *check, const char *listed, const Term *whole,
                              const Term *part) {
  const Term *dimensions = attribute_of_kind(check, listed, MLIR_DENSE_ARRAY);
  const Term *indices = type_named(check, "indices");
  expect_same_element(check, whole, part);
  if (!dimensions || mlir_rank(whole) < 0 || mlir_rank(indices) < 1 || mlir_rank(part) < 0)
    return;
  uint32_t count = dimensions->number_count;
  uint32_t rank = indices->number_count - 1;
  if (!are_dimensions(dimensions->numbers, count, whole->number_count) ||
      indices->numbers[rank] != count) {
    REJECT(check, "`%s` must list a dimension of %s for each coordinate of %s", listed,
           op_check_show(check, whole), op_check_show(check, indices));
    return;
  }
  bool keeps_ones = part->number_count == rank + whole->number_count;
  int64_t *sizes = numbers_new(check, rank + whole->number_count);
  const int64_t *is_listed = mark_dimensions(check, dimensions, whole->number_count);
  memcpy(sizes, indices->numbers, rank * sizeof *sizes);
  for (uint32_t i = 0; i < whole->number_count; i++)
    if (keeps_ones || !is_listed[i])
      sizes[rank++] = is_listed[i] ? 1 : whole->numbers[i];
  expect_shape(check, "the tensor of the slices", part, sizes, rank);
}

static void check_gather(OpCheck *check) {
  check_coordinates(check, "gather_dims", type_named(check, "source"), result_type(check, 0));
}

static void check_scatter(OpCheck *check) {
  check_coordinates(check, "scatter_dims", type_named(check, "dest"), type_named(check, "source"));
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
    {"tensor.gather", .check = check_gather},
    {"tensor.scatter", .check = check_scatter},
    {0},
};

const DialectHooks TENSOR_HOOKS = {"tensor", OPS, NULL};
