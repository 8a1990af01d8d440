// The operations that cut a tensor into tiles, and put it together again.
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/linalg/rules.h"

static bool check_dimension_lists(OpCheck *check, const Term *plain, const Term *tiled,
                                  const Term *order) {
  uint32_t rank = plain->number_count;
  if (!are_dimensions(tiled->numbers, tiled->number_count, rank))
    REJECT(check, "`inner_dims_pos` must list dimensions of %s, each at most once",
           op_check_show(check, plain));
  if (order && order->number_count &&
      (order->number_count != rank || !is_permutation(order->numbers, rank)))
    REJECT(check, "`outer_dims_perm` must list each dimension of %s once",
           op_check_show(check, plain));
  return !check->failed;
}

static int64_t tile_count(int64_t size, int64_t tile) {
  return size == MLIR_DYNAMIC || tile == MLIR_DYNAMIC ? MLIR_DYNAMIC
                                                      : size / tile + (size % tile != 0);
}

// `must_divide` says that there is nothing to fill the last tile with.
static void check_packed(OpCheck *check, const Term *plain, const Term *packed, bool must_divide) {
  const Term *tiles = attribute_of_kind(check, "static_inner_tiles", MLIR_DENSE_ARRAY);
  const Term *tiled = attribute_of_kind(check, "inner_dims_pos", MLIR_DENSE_ARRAY);
  const Term *order = attribute_of_kind(check, "outer_dims_perm", MLIR_DENSE_ARRAY);
  if (!tiles || !tiled || mlir_rank(plain) < 0 || mlir_rank(packed) < 0 ||
      (!order && mlir_has_attribute(check->op, "outer_dims_perm")))
    return;
  uint32_t rank = plain->number_count;
  if (tiles->number_count != tiled->number_count)
    REJECT(check, "there must be %u tile size%s, one for each of `inner_dims_pos`",
           COUNTED(tiled->number_count));
  if (packed->number_count != rank + tiles->number_count)
    REJECT(check, "%s must have the dimensions of %s, and one more for each tile",
           op_check_show(check, packed), op_check_show(check, plain));
  if (!check_dimension_lists(check, plain, tiled, order))
    return;
  int64_t *counts = numbers_new(check, rank);
  int64_t *sizes = numbers_new(check, packed->number_count);
  for (uint32_t i = 0; i < rank; i++)
    counts[i] = plain->numbers[i];
  for (uint32_t i = 0; i < tiles->number_count; i++) {
    int64_t tile = tiles->numbers[i];
    int64_t *size = &counts[tiled->numbers[i]];
    if (tile <= 0 && tile != MLIR_DYNAMIC) {
      REJECT(check, "a tile size must be positive, but is %lld", (long long)tile);
      return;
    }
    if (sizes_conflict(tile, packed->numbers[rank + i]))
      REJECT(check, "%s must end with the sizes of the tiles", op_check_show(check, packed));
    if (must_divide && *size != MLIR_DYNAMIC && tile != MLIR_DYNAMIC && *size % tile)
      REJECT(check, "tiles of %lld do not divide the size %lld, so there must be a `padding_value`",
             (long long)tile, (long long)*size);
    *size = tile_count(*size, tile);
    sizes[rank + i] = tile;
  }
  for (uint32_t i = 0; i < rank; i++)
    sizes[i] = counts[order && order->number_count ? order->numbers[i] : i];
  expect_shape(check, "the packed value", packed, sizes, packed->number_count);
}

void linalg_check_pack(OpCheck *check) {
  MlirOperands padding = operands_named(check, "padding_value");
  const Term *source = operand_type(check, 0);
  check_packed(check, source, operand_type(check, 1), !padding.count);
  if (padding.count)
    expect_type(check, padding.items->span, "the padding value", type_of(check, padding.items),
                mlir_element(source));
}

void linalg_check_unpack(OpCheck *check) {
  check_packed(check, operand_type(check, 1), operand_type(check, 0), false);
}

// Winograd's F(m, r) makes m outputs at once with a filter of r. Along an axis that is not
// transformed, the filter and the tile have size 1.
typedef struct {
  int64_t outputs, filter, tile;
  const int64_t *from, *to; // the sizes of the two operands
} Winograd;

// The case is named `F_m_r`. Returns whether all is known.
static bool read_winograd(OpCheck *check, int from_rank, int to_rank, Winograd *form) {
  Str name = case_named(check, "fmr");
  const Term *from = operand_type(check, 0);
  const Term *to = operand_type(check, 1);
  if (name.size != strlen("F_m_r") || name.data[2] <= '0' || mlir_rank(from) != from_rank ||
      mlir_rank(to) != to_rank)
    return false;
  int64_t outputs = name.data[2] - '0';
  int64_t filter = name.data[4] - '0';
  *form = (Winograd){outputs, filter, outputs + filter - 1, from->numbers, to->numbers};
  return true;
}

static void expect_output(OpCheck *check, const int64_t *sizes, uint32_t rank) {
  expect_shape(check, "the output", operand_type(check, 1), sizes, rank);
}

// From (filters, height, width, channels) to (tile height, tile width, channels, filters).
void linalg_check_winograd_filter(OpCheck *check) {
  Winograd form;
  if (!read_winograd(check, 4, 4, &form))
    return;
  int64_t sizes[] = {1, 1, form.from[3], form.from[0]};
  for (int axis = 0; axis < 2; axis++) {
    int64_t size = form.from[1 + axis];
    if (size == form.filter)
      sizes[axis] = form.tile;
    else if (size != 1)
      REJECT_TYPES(check, "the height and the width of the filter must each be %lld or 1",
                   (long long)form.filter);
  }
  expect_output(check, sizes, COUNT_OF(sizes));
}

// From (batch, height, width, channels) to (tile height, tile width, rows, columns, batch,
// channels).
void linalg_check_winograd_input(OpCheck *check) {
  Winograd form;
  if (!read_winograd(check, 4, 6, &form))
    return;
  int64_t sizes[] = {form.tile, form.tile, MLIR_DYNAMIC, MLIR_DYNAMIC, form.from[0], form.from[3]};
  for (int axis = 0; axis < 2; axis++) {
    int64_t size = form.from[1 + axis];
    bool is_transformed = form.to[axis] != 1;
    if (size == MLIR_DYNAMIC)
      continue;
    sizes[axis] = is_transformed ? form.tile : 1;
    sizes[2 + axis] = is_transformed ? (size - (form.filter - 1)) / form.outputs : size;
  }
  expect_output(check, sizes, COUNT_OF(sizes));
}

// The reverse, with filters for channels.
void linalg_check_winograd_output(OpCheck *check) {
  Winograd form;
  if (!read_winograd(check, 6, 4, &form))
    return;
  int64_t sizes[] = {form.from[4], MLIR_DYNAMIC, MLIR_DYNAMIC, form.from[5]};
  for (int axis = 0; axis < 2; axis++) {
    int64_t tile = form.from[axis];
    if (tile == MLIR_DYNAMIC || form.from[2 + axis] == MLIR_DYNAMIC)
      continue;
    if (tile != 1 && tile != form.tile)
      REJECT_TYPES(check, "the height and the width of a tile must each be %lld or 1",
                   (long long)form.tile);
    sizes[1 + axis] = size_product(tile == 1 ? 1 : form.outputs, form.from[2 + axis]);
  }
  expect_output(check, sizes, COUNT_OF(sizes));
}
