// The `pdl` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

// `ref($index), type($result)`, which is written only if there is an index.
static void read_results_type(Parser *p, const FormatElement *directive) {
  const Term *value = mlir_leaf(p->pool, MLIR_DIALECT_TYPE, STR("pdl.value"));
  bool is_written = format_referenced(p, &directive->children[0]) && expect_token(p, TOKEN_ARROW);
  format_set_type(p, &directive->children[1], is_written ? parse_type(p) : pdl_range_of(p, value));
}

static void check_pattern(OpCheck *check) {
  const Op *op = check->op;
  const Op *last = op->region_count ? block_last(op->regions, 0) : NULL;
  if (last && last->flags & OP_TERMINATOR && !op_is(last, "pdl.rewrite"))
    REJECT(check, "a pattern must end with pdl.rewrite");
}

static const OpHooks OPS[] = {
    {"pdl.pattern", .check = check_pattern},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"OperationOpAttributes", 2, read_attribute_values},
    {"RangeType", 2, read_range_type},
    {"ResultsValueType", 2, read_results_type},
    {0},
};

const DialectHooks PDL_HOOKS = {"pdl", OPS, DIRECTIVES};
