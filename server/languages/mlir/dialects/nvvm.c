// The `nvvm` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

// `word[%a, %b]`, with one value for each of `count` groups that start with `first`.
static void read_scalars(Parser *p, const char *word, const char *first, int count) {
  int group = op_info_find(op_info(p), PART_OPERAND, str_of(first));
  if (group < 0)
    return;
  expect_word(p, word);
  for (int i = 0; i < count; i++) {
    expect_token(p, i ? ',' : '[');
    op_operand(p, (Group)(group + i));
  }
  expect_token(p, ']');
}

// `A[…] B[…] C[…] : (a, b, c) -> result`, where each type is that of all parts of one matrix.
static void read_matrix_product(Parser *p) {
  static const char *const MATRICES[] = {"A", "B", "C"};
  Operands parts[COUNT_OF(MATRICES)];
  for (size_t i = 0; i < COUNT_OF(MATRICES); i++) {
    expect_word(p, MATRICES[i]);
    parts[i] = op_operands_in(p, (Group)i, '[', ']');
  }
  read_scalars(p, "sparseMetadata", "sparseMetadata", 1);
  read_scalars(p, "selector", "sparsitySelector", 1);
  read_scalars(p, "scaleA", "scaleAData", 3);
  read_scalars(p, "scaleB", "scaleBData", 3);
  op_attr_dict(p);
  expect_token(p, ':');
  const Term *type = parse_function_type(p);
  for (size_t i = 0; i < COUNT_OF(MATRICES); i++)
    op_set_type(p, parts[i], term_child(mlir_inputs(type), i));
  op_set_results(p, ALL_GROUPS, mlir_outputs(type));
  expect_required_attributes(p);
}

static const OpHooks OPS[] = {
    {"nvvm.mma.sync nvvm.mma.sp.sync nvvm.mma.block_scale nvvm.mma.sp.block_scale",
     .read = read_matrix_product},
    {0},
};

const DialectHooks NVVM_HOOKS = {"nvvm", OPS, NULL};
