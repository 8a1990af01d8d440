// The `pdl_interp` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

// `$types, type(…), $is_inferred`, written as `-> (%a : type)`, `-> <inferred>` or not at all.
static void read_created_results(Parser *p, const FormatElement *directive) {
  if (!take_token(p, TOKEN_ARROW))
    return;
  if (!take_token(p, '<')) {
    read_typed_operands_in_parentheses(p, format_group(p, &directive->children[0]));
    return;
  }
  expect_word(p, "inferred");
  expect_token(p, '>');
  format_set_attribute(p, &directive->children[2], mlir_leaf(p->pool, MLIR_UNIT, STR("")));
}

static void read_for_each(Parser *p) {
  const Term *element = op_typed_argument(p, NULL);
  expect_word(p, "in");
  op_set_type(p, op_operand(p, 0), pdl_range_of(p, element));
  op_region_body(p, 0);
  op_attr_dict(p);
  expect_token(p, TOKEN_ARROW);
  op_successor(p);
}

static void read_range_element(Parser *p) {
  const Term *element = read_stated(p, "result");
  op_set_type(p, op_operands_since(p, 0), pdl_range_of(p, element));
}

static const OpHooks OPS[] = {
    {"pdl_interp.func", .read = op_function},
    {"pdl_interp.foreach", .read = read_for_each},
    {"pdl_interp.extract", .read = read_range_element},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"CreateOperationOpAttributes", 2, read_attribute_values},
    {"CreateOperationOpResults", 3, read_created_results},
    {"RangeType", 2, read_range_type},
    {0},
};

const DialectHooks PDL_INTERP_HOOKS = {"pdl_interp", OPS, DIRECTIVES};
