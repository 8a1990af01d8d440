// The `shard` dialect.
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

// The axes are kept as text, such as `[[0], [1, 2]]`. Returns how many dimensions are split.
static uint32_t check_split_axes(OpCheck *check) {
  const Term *axes = attribute_of_kind(check, "split_axes", MLIR_KEYWORD);
  if (!axes)
    return 0;
  if (memchr(axes->text.data, '-', axes->text.size))
    REJECT(check, "an axis of the grid cannot be negative");
  uint32_t count = 0;
  EACH (c, axes->text.data, axes->text.size)
    count += *c == '[';
  return count ? count - 1 : 0;
}

// With several split dimensions, the grid says where the offsets of each begin.
static void check_sharding(OpCheck *check) {
  const Term *offsets = attribute_of_kind(check, "static_sharded_dims_offsets", MLIR_DENSE_ARRAY);
  if (check_split_axes(check) != 1 || !offsets)
    return;
  for (uint32_t i = 1; i < offsets->number_count; i++)
    if (offsets->numbers[i] != MLIR_DYNAMIC && offsets->numbers[i] < offsets->numbers[i - 1])
      REJECT(check, "the offsets of the shards must not fall, but %lld follows %lld",
             (long long)offsets->numbers[i], (long long)offsets->numbers[i - 1]);
}

// The sizes of the grid that the operation names, or NULL.
static const Term *grid_shape(OpCheck *check) {
  const Op *grid = target_of_kind(check, "grid", "shard.grid");
  const Term *shape = grid ? resolved(check, mlir_attribute(grid, "shape")) : NULL;
  return term_is(shape, MLIR_DENSE_ARRAY) ? shape : NULL;
}

// Returns how many processes work together along the `grid_axes`, or MLIR_DYNAMIC.
static int64_t check_group(OpCheck *check) {
  const Term *shape = grid_shape(check);
  const Term *axes = attribute_of_kind(check, "grid_axes", MLIR_DENSE_ARRAY);
  if (!shape || !axes)
    return MLIR_DYNAMIC;
  if (!are_dimensions(axes->numbers, axes->number_count, shape->number_count)) {
    REJECT(check, "`grid_axes` must list axes below %u, each at most once", shape->number_count);
    return MLIR_DYNAMIC;
  }
  int64_t size = 1;
  EACH (axis, axes->numbers, axes->number_count)
    size = size_product(size, shape->numbers[*axis]);
  return size;
}

static void check_collective(OpCheck *check) {
  check_group(check);
}

// `whole` is as many of `part` along one dimension as there are processes.
static void check_parts(OpCheck *check, const char *attribute, const Term *whole,
                        const Term *part) {
  int64_t processes = check_group(check);
  int axis = expect_dimension(check, attribute, part);
  if (axis < 0)
    return;
  int64_t *sizes = numbers_new(check, part->number_count);
  memcpy(sizes, part->numbers, part->number_count * sizeof *sizes);
  sizes[axis] = size_product(sizes[axis], processes);
  expect_shape(check, "the tensor of all parts", whole, sizes, part->number_count);
}

static void check_gather(OpCheck *check) {
  check_parts(check, "gather_axis", result_type(check, 0), operand_type(check, 0));
}

static void check_scatter(OpCheck *check) {
  check_parts(check, "scatter_axis", operand_type(check, 0), result_type(check, 0));
}

static void check_all_slice(OpCheck *check) {
  check_parts(check, "slice_axis", operand_type(check, 0), result_type(check, 0));
}

static const OpHooks OPS[] = {
    {"shard.sharding", .check = check_sharding},
    {"shard.all_gather shard.gather", .check = check_gather},
    {"shard.reduce_scatter shard.scatter", .check = check_scatter},
    {"shard.all_slice", .check = check_all_slice},
    {"shard.all_to_all shard.broadcast shard.recv shard.reduce shard.send shard.shift",
     .check = check_collective},
    {0},
};

const DialectHooks SHARD_HOOKS = {"shard", OPS, NULL};
