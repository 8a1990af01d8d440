// The `async` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

// `(%value as %argument: type, …)`
static void read_awaited_operands(Parser *p) {
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')')) {
    Operands value = read_operand(p, "bodyOperands");
    expect_word(p, "as");
    uint32_t argument = op_argument(p, NULL);
    const Term *type = read_colon_type(p);
    op_set_type(p, value, type);
    op_set_argument_type(p, argument, first_parameter(p, type));
  }
}

static void read_execute(Parser *p) {
  if (at(p, '['))
    op_operands_in(p, op_group(p, "dependencies"), '[', ']');
  if (at(p, '('))
    read_awaited_operands(p);
  op_set_results(p, op_group(p, "bodyResults"), read_arrow_types(p));
  op_attr_dict_with_keyword(p);
  op_region_body(p, 0);
}

// `type($operand), type($result)`. A token gives no result.
static void read_await_type(Parser *p, const FormatElement *directive) {
  const Term *type = parse_type(p);
  format_set_type(p, &directive->children[0], type);
  if (mlir_is_known(type) ? mlir_is_dialect_type(type, "async.value") : op_named_results(p) > 0)
    format_set_type(p, &directive->children[1], first_parameter(p, type));
}

static const OpHooks OPS[] = {
    {"async.func", .read = op_function},
    {"async.call", .check = check_call},
    {"async.execute", .read = read_execute},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"AwaitResultType", 2, read_await_type},
    {0},
};

const DialectHooks ASYNC_HOOKS = {"async", OPS, DIRECTIVES};
