// The dialects of the makers of GPUs: `amdgpu`, `rocdl`, `nvvm` and `xegpu`.

#include "languages/mlir/dialects/phrases.h"

// `$m, $n, $k`, written as `16x16x4`.
static void read_matrix_sizes(Parser *p, const FormatElement *directive) {
  enum { SIZES = 3 };
  uint32_t start = token_span(p).start;
  const Term *sizes = read_dimensions(p);
  expect_amount(p, start, sizes->number_count, SIZES, "size");
  const Term *i32 = mlir_integer_type(p->pool, 32, MLIR_SIGNLESS);
  for (uint32_t i = 0; i < SIZES && !p->failed; i++)
    format_set_attribute(p, &directive->children[i],
                         mlir_integer_attribute(p->pool, sizes->numbers[i], i32));
}

// The one type is that of the data, which is the result or else the first operand.
static void read_buffer_access(Parser *p) {
  Operands operands = op_operands(p, ALL_GROUPS);
  const Term *type = read_colon_type(p);
  if (op_info(p)->result_count)
    op_set_result(p, 0, type);
  else if (operands.count)
    op_set_type(p, (Operands){operands.first, 1}, type);
}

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

static void read_optional_offsets(Parser *p, const FormatElement *directive) {
  if (at(p, '['))
    read_dynamic_index_list(p, directive);
}

const OpSyntax VENDOR_SYNTAXES[] = {
    {"rocdl.raw.buffer.load rocdl.raw.buffer.store rocdl.raw.buffer.atomic.fadd "
     "rocdl.raw.buffer.atomic.fmax rocdl.raw.buffer.atomic.smax rocdl.raw.buffer.atomic.umin",
     read_buffer_access},
    {"nvvm.mma.sync nvvm.mma.sp.sync nvvm.mma.block_scale nvvm.mma.sp.block_scale",
     read_matrix_product},
    {0},
};

const Directive VENDOR_DIRECTIVES[] = {
    {"amdgpu", "MNKDimensionList", 3, read_matrix_sizes},
    {"xegpu", "OptionalDynamicIndexList", 2, read_optional_offsets},
    {0},
};
