// The `amdgpu` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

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

static const Directive DIRECTIVES[] = {
    {"MNKDimensionList", 3, read_matrix_sizes},
    {0},
};

const DialectHooks AMDGPU_HOOKS = {"amdgpu", NULL, DIRECTIVES};
