// The `async`, `ml_program` and `shape` dialects.

#include "languages/mlir/dialects/phrases.h"
#include "languages/mlir/dialects/spelled.h"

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

static void read_visibility(Parser *p, const FormatElement *directive) {
  (void)directive;
  if (!at_one_of(p, "public private nested"))
    fail_expected(p, "`public`, `private` or `nested`");
  op_visibility(p);
}

// `$type, $value`, written as `(value) : type` or `: type`.
static void read_initial_value(Parser *p, const FormatElement *directive) {
  if (take_token(p, '(')) {
    format_set_attribute(p, &directive->children[1], parse_attribute(p));
    expect_token(p, ')');
  }
  format_set_attribute(p, &directive->children[0], read_colon_type(p));
}

// `$consumed, type($produced)`, written as `ordering(%a, %b -> type)`, with `()` for no values.
static void read_ordering(Parser *p, const FormatElement *directive) {
  expect_word(p, "ordering");
  expect_token(p, '(');
  if (take_token(p, '('))
    expect_token(p, ')');
  else
    op_operands(p, format_group(p, &directive->children[0]));
  expect_token(p, TOKEN_ARROW);
  format_set_type(p, &directive->children[1], parse_type(p));
  expect_token(p, ')');
}

static void read_assuming(Parser *p) {
  read_operand(p, "witness");
  read_region_with_results(p);
}

static void read_constant_shape(Parser *p) {
  op_attr_dict(p);
  parse_attribute(p);
  op_set_attribute(p, "shape", NULL);
  op_set_result(p, 0, read_colon_type(p));
}

static void read_function_library(Parser *p) {
  op_symbol_name(p);
  op_attr_dict_with_keyword(p);
  op_region_body(p, 0);
  expect_word(p, "mapping");
  op_declared_attribute(p, "mapping");
}

static void read_reduce(Parser *p) {
  expect_token(p, '(');
  Operands shape = read_operand(p, "shape");
  Operands initial = take_token(p, ',') ? op_operands(p, op_group(p, "initVals")) : (Operands){0};
  expect_token(p, ')');
  op_set_type(p, shape, read_colon_type(p));
  const Term *types = read_arrow_types(p);
  op_set_types(p, initial, types);
  op_set_results(p, ALL_GROUPS, types);
  op_region_body(p, 0);
  op_attr_dict(p);
}

const OpSyntax PROGRAM_SYNTAXES[] = {
    {"async.execute", read_execute},
    {"shape.assuming", read_assuming},
    {"shape.const_shape", read_constant_shape},
    {"shape.function_library", read_function_library},
    {"shape.reduce", read_reduce},
    {0},
};

const Directive PROGRAM_DIRECTIVES[] = {
    {"async", "AwaitResultType", 2, read_await_type},
    {"ml_program", "SymbolVisibility", 1, read_visibility},
    {"ml_program", "TokenOrdering", 2, read_ordering},
    {"ml_program", "TypedInitialValue", 2, read_initial_value},
    {0},
};
