// Operations that have a format, but work out some of their types in C++.

#include "languages/mlir/dialects/phrases.h"
#include "languages/mlir/dialects/spelled.h"

// Reads the format, and returns the first type that it states for the group or for all operands.
static const Term *read_stated(Parser *p, const char *group) {
  if (op_info(p)->format)
    format_read(p, op_info(p)->format);
  else
    give_up(p, "it has no format");
  return op_stated_type(p, group);
}

// [first vector, mask]. The mask picks rows, and a vector of rank 0 counts as one of them.
static const Term *shuffled_vector(TermPool *pool, const Term *const *parts) {
  if (!term_is(parts[0], MLIR_VECTOR) || !term_is(parts[1], MLIR_DENSE_ARRAY))
    return NULL;
  VEC(int64_t) sizes = {0};
  vec_push(&sizes, parts[1]->number_count);
  for (uint32_t i = 1; i < parts[0]->number_count; i++)
    vec_push(&sizes, parts[0]->numbers[i]);
  const Term *type =
      mlir_shaped_type(pool, MLIR_VECTOR, sizes.items, sizes.count, mlir_element(parts[0]));
  vec_free(&sizes);
  return type;
}

static void read_shuffle(Parser *p) {
  const Term *vector = read_stated(p, "v1");
  op_imply_result(
      p, derive_with(p, shuffled_vector, (const Term *[]){vector, op_attribute(p, "mask")}, 2));
}

static void read_compare_exchange(Parser *p) {
  const Term *members[] = {read_stated(p, "val"), mlir_integer_type(p->pool, 1, MLIR_SIGNLESS)};
  const Term *parts[] = {mlir_leaf(p->pool, MLIR_ABSENT, STR("")), term_list(p->pool, members, 2)};
  op_imply_result(p, term_make(p->pool, &(Term){.kind = MLIR_DIALECT_TYPE,
                                                .text = STR("llvm.struct"),
                                                .numbers = (int64_t[]){false, false},
                                                .number_count = 2,
                                                .children = parts,
                                                .child_count = 2}));
}

// The operands behind the pointer, and the result, are what it points to.
static void read_atomic(Parser *p) {
  const Term *type = first_parameter(p, read_stated(p, "pointer"));
  if (op_operand_mark(p))
    op_set_type(p, op_operands_since(p, 1), type);
  op_imply_result(p, type);
}

static void read_image(Parser *p) {
  op_imply_result(p, first_parameter(p, read_stated(p, "sampled_image")));
}

// Later releases also take vectors of indices, which the format cannot give to the operands.
static void read_linearization(Parser *p, const char *results) {
  if (term_is(read_stated(p, results), MLIR_VECTOR))
    give_up(p, "vectors of indices are from a later release");
}

static void read_linearize(Parser *p) {
  read_linearization(p, "linear_index");
}

static void read_delinearize(Parser *p) {
  read_linearization(p, "multi_index");
}

// [vector]. Its square, which is scalable in both dimensions.
static const Term *tile_of(TermPool *pool, const Term *const *vector) {
  if (!term_is(*vector, MLIR_VECTOR) || mlir_rank(*vector) != 1)
    return NULL;
  const Term *children[] = {mlir_element(*vector),
                            mlir_numbers(pool, MLIR_NUMBERS, (int64_t[]){1, 1}, 2)};
  int64_t size = (*vector)->numbers[0];
  return term_make(pool, &(Term){.kind = MLIR_VECTOR,
                                 .numbers = (int64_t[]){size, size},
                                 .number_count = 2,
                                 .children = children,
                                 .child_count = 2});
}

static void read_tile_product(Parser *p) {
  const Term *vector = read_stated(p, "lhs");
  op_imply_result(p, derive_with(p, tile_of, &vector, 1));
}

static void read_range_element(Parser *p) {
  const Term *element = read_stated(p, "result");
  op_set_type(p, op_operands_since(p, 0), pdl_range_of(p, element));
}

const OpSyntax INFERRED_SYNTAXES[] = {
    {"affine.delinearize_index", read_delinearize},
    {"affine.linearize_index", read_linearize},
    {"arm_sme.outerproduct", read_tile_product},
    {"llvm.cmpxchg", read_compare_exchange},
    {"pdl_interp.extract", read_range_element},
    {"spirv.AtomicAnd spirv.AtomicCompareExchange spirv.AtomicCompareExchangeWeak "
     "spirv.AtomicExchange spirv.AtomicIAdd spirv.AtomicIDecrement spirv.AtomicIIncrement "
     "spirv.AtomicISub spirv.AtomicOr spirv.AtomicSMax spirv.AtomicSMin spirv.AtomicUMax "
     "spirv.AtomicUMin spirv.AtomicXor spirv.EXT.AtomicFAdd",
     read_atomic},
    {"spirv.Image", read_image},
    {"vector.shuffle", read_shuffle},
    {0},
};
