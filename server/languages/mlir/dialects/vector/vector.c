// The `vector` dialect.
#include "base/words.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"
#include "languages/mlir/dialects/vector/memory.h"
#include "languages/mlir/dialects/vector/readers.h"

static void reject_types(OpCheck *check, const Term *from, const char *verb, const Term *to) {
  op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name, "%s cannot be %s %s",
                  op_check_show(check, from), verb, op_check_show(check, to));
}

static void check_position(OpCheck *check, const Term *vector, const Term *part) {
  enum { POISON = -1 };
  const Term *position = attribute_of_kind(check, "static_position", MLIR_DENSE_ARRAY);
  if (!position || mlir_rank(vector) < 0 || !mlir_is_known(part))
    return;
  uint32_t depth = position->number_count;
  uint32_t rank = term_is(part, MLIR_VECTOR) ? part->number_count : 0;
  // A single element and a vector of one may stand for each other.
  if (depth == vector->number_count && mlir_element_count(part) == 1)
    rank = 0;
  else if (!rank && depth + 1 == vector->number_count && vector->numbers[depth] == 1)
    rank = 1;
  if (depth + rank != vector->number_count) {
    REJECT(check, "a position of %u number%s in %s does not give %s", COUNTED(depth),
           op_check_show(check, vector), op_check_show(check, part));
    return;
  }
  for (uint32_t i = 0; i < depth; i++)
    if (position->numbers[i] != MLIR_DYNAMIC &&
        (position->numbers[i] < POISON || position->numbers[i] >= vector->numbers[i]))
      REJECT(check, "position %lld is outside dimension %u of %s", (long long)position->numbers[i],
             i, op_check_show(check, vector));
}

static void check_extract(OpCheck *check) {
  const Term *vector = operand_type(check, 0);
  const Term *part = result_type(check, 0);
  check_position(check, vector, part);
  for (int i = 1; i <= mlir_rank(part) && i <= mlir_rank(vector) && mlir_element_count(part) > 1;
       i++)
    if (part->numbers[part->number_count - i] != vector->numbers[vector->number_count - i])
      reject_types(check, part, "a part of", vector);
}

static void check_insert(OpCheck *check) {
  check_position(check, operand_type(check, 1), operand_type(check, 0));
}

static void check_broadcast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  if (!term_is(from, MLIR_VECTOR) || mlir_rank(to) < 0) {
    expect_type(check, check->op->name, "the result's element type", mlir_element(to),
                mlir_is_shaped(from) ? NULL : from);
    return;
  }
  int skipped = mlir_rank(to) - mlir_rank(from);
  bool fits = skipped >= 0 && !term_differs(mlir_element(from), mlir_element(to));
  for (int i = 0; fits && i < mlir_rank(from); i++)
    fits = (from->numbers[i] == 1 && !mlir_is_scalable(from, i)) ||
           (from->numbers[i] == to->numbers[skipped + i] &&
            mlir_is_scalable(from, i) == mlir_is_scalable(to, skipped + i));
  if (!fits)
    reject_types(check, from, "broadcast to", to);
}

static void check_transpose(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  const Term *order = attribute_of_kind(check, "permutation", MLIR_DENSE_ARRAY);
  if (order)
    expect_transposed(check, from, to, order);
}

static void check_bitcast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  int64_t bits[2];
  for (int i = 0; i < 2; i++) {
    int width = mlir_bit_width(mlir_element(i ? to : from));
    int64_t count = mlir_element_count(i ? to : from);
    if (width < 0 || count < 0 || __builtin_mul_overflow(count, width, &bits[i]))
      return;
  }
  int leading = mlir_rank(from) == mlir_rank(to) ? mlir_rank(from) - 1 : 0;
  bool keeps_rows =
      leading <= 0 || !memcmp(from->numbers, to->numbers, leading * sizeof *to->numbers);
  if (bits[0] != bits[1] || !keeps_rows)
    reject_types(check, from, "cast bit by bit to", to);
}

static void check_create_mask(OpCheck *check) {
  int rank = mlir_rank(result_type(check, 0));
  if (rank > 0)
    expect_count(check, "operands", rank, "dimension");
}

static void check_combining_kind(OpCheck *check, const Term *element) {
  Str kind = case_named(check, "kind");
  bool of_floats = is_among(kind, "minnumf maxnumf minimumf maximumf");
  bool of_integers = is_among(kind, "minui minsi maxui maxsi and or xor");
  if ((of_floats && (term_is(element, MLIR_INTEGER) || term_is(element, MLIR_INDEX))) ||
      (of_integers && term_is(element, MLIR_FLOAT)))
    REJECT_TYPES(check, "`%.*s` works on %s, not on %s", STR_ARG(kind),
                 of_floats ? "floats" : "integers", op_check_show(check, element));
}

static void check_reduction(OpCheck *check) {
  const Term *vector = operand_type(check, 0);
  if (mlir_rank(vector) > 1)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "only a vector of rank 0 or 1 can be reduced, not %s",
                    op_check_show(check, vector));
  expect_type(check, check->op->name, "the result's type", result_type(check, 0),
              mlir_element(vector));
  check_combining_kind(check, mlir_element(vector));
  vector_expect_mask(check, vector);
}

// A vector of rank 0 counts as one row.
static int64_t row_count(const Term *vector) {
  return vector->number_count ? vector->numbers[0] : 1;
}

static void check_shuffle(OpCheck *check) {
  enum { POISON = -1 };
  const Term *first = operand_type(check, 0);
  const Term *second = operand_type(check, 1);
  const Term *mask = attribute_of_kind(check, "mask", MLIR_DENSE_ARRAY);
  if (!mask || mlir_rank(first) < 0 || mlir_rank(second) < 0)
    return;
  bool fits = first->number_count == second->number_count;
  for (uint32_t i = 1; fits && i < first->number_count; i++)
    fits = first->numbers[i] == second->numbers[i];
  if (!fits)
    reject_types(check, first, "shuffled with", second);
  EACH (index, mask->numbers, mask->number_count)
    if (*index < POISON || *index - row_count(first) >= row_count(second))
      REJECT(check, "the index %lld is outside both vectors", (long long)*index);
  const Term *result = result_type(check, 0);
  if (mlir_rank(result) > 0 && result->numbers[0] != mask->number_count)
    REJECT(check, "the mask picks %u element%s, but the result is %s", COUNTED(mask->number_count),
           op_check_show(check, result));
}

static void check_contract(OpCheck *check) {
  const Term *maps = attribute_of_kind(check, "indexing_maps", MLIR_ARRAY);
  int64_t loop_count = check_iterators(check);
  if (maps && loop_count >= 0)
    expect_indexed(check, mlir_operands(check->op), maps, loop_count, true);
  check_combining_kind(check, mlir_element_or_self(result_type(check, 0)));
  vector_expect_mask(check, NULL);
}

static void check_constant_mask(OpCheck *check) {
  const Term *sizes = attribute_of_kind(check, "mask_dim_sizes", MLIR_DENSE_ARRAY);
  const Term *result = result_type(check, 0);
  if (!sizes || mlir_rank(result) < 1)
    return;
  bool fits = sizes->number_count == result->number_count;
  for (uint32_t i = 0; fits && i < sizes->number_count; i++)
    fits = sizes->numbers[i] >= 0 && sizes->numbers[i] <= result->numbers[i];
  if (!fits)
    REJECT(check, "the mask needs a size for each dimension of %s, and within it",
           op_check_show(check, result));
}

static void check_multi_reduction(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  const Term *reduced = attribute_of_kind(check, "reduction_dims", MLIR_DENSE_ARRAY);
  if (!reduced || mlir_rank(source) < 0 || !mlir_is_known(result))
    return;
  const int64_t *is_reduced = mark_dimensions(check, reduced, source->number_count);
  int kept = 0;
  bool fits = true;
  for (uint32_t i = 0; fits && i < source->number_count; i++)
    if (!is_reduced[i])
      fits = kept < mlir_rank(result) && result->numbers[kept++] == source->numbers[i];
  if (!fits || kept < mlir_rank(result))
    reject_types(check, source, "reduced in these dimensions to", result);
  vector_expect_mask(check, source);
}

static void check_unit_strides(OpCheck *check, uint32_t count, const char *reason) {
  const Term *strides = attribute_of_kind(check, "strides", MLIR_ARRAY);
  if (!strides)
    return;
  bool fits = strides->child_count == count;
  EACH (stride, strides->children, strides->child_count) {
    int64_t value = 1;
    mlir_integer_value(*stride, &value);
    fits &= value == 1;
  }
  if (!fits)
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("strides")),
                    "there must be a stride of 1 for each %s", reason);
}

// The lists cover the leading dimensions, and the others are taken whole.
static void check_strided_slice(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  const Term *offsets = attribute_of_kind(check, "offsets", MLIR_ARRAY);
  const Term *sizes = attribute_of_kind(check, "sizes", MLIR_ARRAY);
  if (!offsets || !sizes || mlir_rank(source) < 0 || mlir_rank(result) < 0)
    return;
  check_unit_strides(check, offsets->child_count, "offset");
  if (sizes->child_count != offsets->child_count)
    REJECT(check, "there must be %u size%s, one for each offset", COUNTED(offsets->child_count));
  bool fits = source->number_count == result->number_count;
  for (uint32_t i = 0; fits && i < source->number_count; i++) {
    int64_t offset = 0;
    int64_t size = i < sizes->child_count ? result->numbers[i] : source->numbers[i];
    mlir_integer_value(term_child(offsets, i), &offset);
    mlir_integer_value(term_child(sizes, i), &size);
    fits = size == result->numbers[i];
    if (fits && (offset < 0 || offset > source->numbers[i] - size))
      REJECT(check, "the slice is outside dimension %u of %s", i, op_check_show(check, source));
  }
  if (!fits)
    reject_types(check, source, "sliced with these sizes to", result);
}

static void check_outer_product(OpCheck *check) {
  const Term *left = operand_type(check, 0);
  const Term *right = operand_type(check, 1);
  const Term *result = result_type(check, 0);
  if (mlir_rank(left) == 1 && mlir_rank(right) == 1 && mlir_rank(result) >= 0 &&
      (mlir_rank(result) != 2 || result->numbers[0] != left->numbers[0] ||
       result->numbers[1] != right->numbers[0]))
    REJECT(check, "the outer product of %s and %s is not %s", op_check_show(check, left),
           op_check_show(check, right), op_check_show(check, result));
  if (mlir_rank(left) > 1 || mlir_rank(right) > 1)
    REJECT_TYPES(check, "the factors of an outer product must have rank 1");
  vector_expect_mask(check, result);
}

static void check_from_elements(OpCheck *check) {
  expect_count(check, "elements", mlir_element_count(result_type(check, 0)),
               "element of the result");
}

// The slice has the last dimensions of the destination.
static void check_insert_strided_slice(OpCheck *check) {
  const Term *slice = operand_type(check, 0);
  const Term *whole = operand_type(check, 1);
  const Term *offsets = attribute_of_kind(check, "offsets", MLIR_ARRAY);
  if (!offsets || mlir_rank(slice) < 0 || mlir_rank(whole) < 0)
    return;
  int skipped = mlir_rank(whole) - mlir_rank(slice);
  if (skipped < 0)
    reject_types(check, slice, "a part of", whole);
  if (offsets->child_count != whole->number_count)
    REJECT(check, "there must be %u offset%s, one for each dimension of %s",
           COUNTED(whole->number_count), op_check_show(check, whole));
  check_unit_strides(check, slice->number_count, "dimension of the slice");
  for (int i = 0; !check->failed && i < mlir_rank(whole); i++) {
    int64_t offset = 0;
    int64_t size = i < skipped ? 1 : slice->numbers[i - skipped];
    mlir_integer_value(offsets->children[i], &offset);
    if (offset < 0 || offset > whole->numbers[i] - size)
      REJECT(check, "the slice is outside dimension %d of %s", i, op_check_show(check, whole));
  }
}

static uint32_t scalable_count(const Term *vector) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < vector->number_count; i++)
    count += mlir_is_scalable(vector, i);
  return count;
}

static void check_shape_cast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  check_reshape(check);
  if (mlir_rank(from) >= 0 && mlir_rank(to) >= 0 && scalable_count(from) != scalable_count(to))
    reject_cast_because(check, "they must have the same number of scalable sizes");
}

static void check_deinterleave(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  if (mlir_rank(source) > 0 && source->numbers[source->number_count - 1] % 2)
    REJECT_TYPES(check, "the last size of %s must be even", op_check_show(check, source));
}

static void check_scan(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  int64_t dimension = expect_dimension(check, "reduction_dim", source);
  if (dimension < 0)
    return;
  const Term *reduced = mlir_numbers(check_terms(check->checker), MLIR_NUMBERS, &dimension, 1);
  expect_shape(check, "the initial value", operand_type(check, 1),
               sizes_without(check, source, reduced), source->number_count - 1);
  check_combining_kind(check, mlir_element(source));
}

static const OpHooks OPS[] = {
    {"vector.transfer_read", .read = vector_read_transfer_read, .check = vector_check_transfer},
    {"vector.transfer_write", .read = vector_read_transfer_write, .check = vector_check_transfer},
    {"vector.contract", .read = vector_read_contract, .check = check_contract},
    {"vector.outerproduct", .read = vector_read_outer_product, .check = check_outer_product},
    {"vector.shuffle", .read = vector_read_shuffle, .check = check_shuffle},
    {"vector.mask", .read = vector_read_mask, .quirks = QUIRK_IMPLIED_TERMINATOR},
    {"vector.from_elements", .check = check_from_elements},
    {"vector.shape_cast", .check = check_shape_cast},
    {"vector.load vector.store", .check = vector_check_access},
    {"vector.maskedload vector.maskedstore", .check = vector_check_masked_access},
    {"vector.expandload vector.compressstore", .check = vector_check_compressed_access},
    {"vector.gather vector.scatter", .check = vector_check_gather},
    {"vector.extract", .check = check_extract},
    {"vector.insert", .check = check_insert},
    {"vector.broadcast", .check = check_broadcast},
    {"vector.transpose", .check = check_transpose},
    {"vector.bitcast", .check = check_bitcast},
    {"vector.create_mask", .check = check_create_mask},
    {"vector.reduction", .check = check_reduction},
    {"vector.constant_mask", .check = check_constant_mask},
    {"vector.multi_reduction", .check = check_multi_reduction},
    {"vector.extract_strided_slice", .check = check_strided_slice},
    {"vector.insert_strided_slice", .check = check_insert_strided_slice},
    {"vector.deinterleave", .check = check_deinterleave},
    {"vector.scan", .check = check_scan},
    {0},
};

const DialectHooks VECTOR_HOOKS = {"vector", OPS, NULL};
