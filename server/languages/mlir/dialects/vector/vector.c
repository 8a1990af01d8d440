// The `vector` dialect.
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"
#include "languages/mlir/dialects/vector/readers.h"

static void reject_types(OpCheck *check, const Term *from, const char *verb, const Term *to) {
  op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name, "%s cannot be %s %s",
                  op_check_show(check, from), verb, op_check_show(check, to));
}

static const Term *transferred(OpCheck *check) {
  return accessed_type(check, "valueToStore");
}

static void check_access(OpCheck *check) {
  const Term *base = type_named(check, "base");
  expect_count(check, "indices", mlir_rank(base), "dimension");
  if (!term_is(mlir_element(base), MLIR_VECTOR))
    expect_type(check, check->op->name, "the vector's element type",
                mlir_element(transferred(check)), mlir_element(base));
}

static void check_gather(OpCheck *check) {
  expect_count(check, "offsets", mlir_rank(type_named(check, "base")), "dimension");
}

static void check_transfer(OpCheck *check) {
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
    fits = from->numbers[i] == 1 || from->numbers[i] == to->numbers[skipped + i];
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
  if (bits[0] != bits[1])
    reject_types(check, from, "cast bit by bit to", to);
}

static void check_create_mask(OpCheck *check) {
  int rank = mlir_rank(result_type(check, 0));
  if (rank > 0)
    expect_count(check, "operands", rank, "dimension");
}

static void check_reduction(OpCheck *check) {
  const Term *vector = operand_type(check, 0);
  if (mlir_rank(vector) > 1)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "only a vector of rank 0 or 1 can be reduced, not %s",
                    op_check_show(check, vector));
  expect_type(check, check->op->name, "the result's type", result_type(check, 0),
              mlir_element(vector));
}

static void check_shuffle(OpCheck *check) {
  enum { POISON = -1 };
  const Term *first = operand_type(check, 0);
  const Term *second = operand_type(check, 1);
  const Term *mask = attribute_of_kind(check, "mask", MLIR_DENSE_ARRAY);
  if (!mask || mlir_rank(first) < 1 || mlir_rank(second) < 1)
    return;
  EACH (index, mask->numbers, mask->number_count)
    if (*index < POISON || *index - first->numbers[0] >= second->numbers[0])
      REJECT(check, "the index %lld is outside both vectors", (long long)*index);
  const Term *result = result_type(check, 0);
  if (mlir_rank(result) > 0 && result->numbers[0] != mask->number_count)
    REJECT(check, "the mask picks %u element%s, but the result is %s", COUNTED(mask->number_count),
           op_check_show(check, result));
}

static void check_contract(OpCheck *check) {
  const Term *maps = attribute_of_kind(check, "indexing_maps", MLIR_ARRAY);
  const Term *iterators = attribute_of_kind(check, "iterator_types", MLIR_ARRAY);
  if (maps && iterators)
    expect_indexed(check, mlir_operands(check->op), maps, iterators->child_count, true);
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
  bool *is_reduced = ARENA_NEW(&check_terms(check->checker)->arena, bool, source->number_count + 1);
  EACH (dimension, reduced->numbers, reduced->number_count)
    if (*dimension >= 0 && *dimension < source->number_count)
      is_reduced[*dimension] = true;
  int kept = 0;
  bool fits = true;
  for (uint32_t i = 0; fits && i < source->number_count; i++)
    if (!is_reduced[i])
      fits = kept < mlir_rank(result) && result->numbers[kept++] == source->numbers[i];
  if (!fits || kept < mlir_rank(result))
    reject_types(check, source, "reduced in these dimensions to", result);
}

// The lists cover the leading dimensions, and the others are taken whole.
static void check_strided_slice(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  const Term *offsets = attribute_of_kind(check, "offsets", MLIR_ARRAY);
  const Term *sizes = attribute_of_kind(check, "sizes", MLIR_ARRAY);
  if (!offsets || !sizes || mlir_rank(source) < 0 || mlir_rank(result) < 0)
    return;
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
}

static void check_from_elements(OpCheck *check) {
  expect_count(check, "elements", mlir_element_count(result_type(check, 0)),
               "element of the result");
}

static const OpHooks OPS[] = {
    {"vector.transfer_read", .read = vector_read_transfer_read, .check = check_transfer},
    {"vector.transfer_write", .read = vector_read_transfer_write, .check = check_transfer},
    {"vector.contract", .read = vector_read_contract, .check = check_contract},
    {"vector.outerproduct", .read = vector_read_outer_product, .check = check_outer_product},
    {"vector.shuffle", .read = vector_read_shuffle, .check = check_shuffle},
    {"vector.mask", .read = vector_read_mask, .quirks = QUIRK_IMPLIED_TERMINATOR},
    {"vector.from_elements", .check = check_from_elements},
    {"vector.shape_cast", .check = check_reshape},
    {"vector.load vector.store vector.maskedload vector.maskedstore vector.expandload "
     "vector.compressstore",
     .check = check_access},
    {"vector.gather vector.scatter", .check = check_gather},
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
    {0},
};

const DialectHooks VECTOR_HOOKS = {"vector", OPS, NULL};
