// The `arm_sme` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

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

static const OpHooks OPS[] = {
    {"arm_sme.outerproduct", .read = read_tile_product},
    {0},
};

const DialectHooks ARM_SME_HOOKS = {"arm_sme", OPS, NULL};
