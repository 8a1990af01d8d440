// The `emitc` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

static void read_include(Parser *p) {
  bool is_standard = take_token(p, '<');
  op_set_attribute(p, "include", read_string(p));
  if (is_standard && expect_token(p, '>'))
    op_set_unit(p, "is_standard_include");
}

static void read_do(Parser *p) {
  op_region_body(p, 0);
  expect_word(p, "while");
  op_region_body(p, 1);
  op_attr_dict_with_keyword(p);
}

static void read_expression(Parser *p) {
  Operands operands = op_operands(p, 0);
  take_flag(p, "noinline", "do_not_inline");
  read_operation_type(p, operands);
  op_lend_names(p, operands);
  op_region_body(p, 0);
}

// The initial value of an array is a tensor.
static const Term *initializer_type(Parser *p, const Term *type) {
  Str shape = parameter_text(type, "emitc.array");
  return shape.size ? spelled_type(p->pool, "tensor<%.*s>", STR_ARG(shape)) : type;
}

// `$type, $value`, written as `type` or `type = value`.
static void read_type_and_value(Parser *p, const FormatElement *directive) {
  const Term *type = parse_type(p);
  format_set_attribute(p, &directive->children[0], type);
  if (!take_token(p, '='))
    return;
  type = initializer_type(p, type);
  if (!mlir_is_known(type))
    give_up(p, "the type of the initial value is not known");
  format_set_attribute(p, &directive->children[1], parse_attribute_of_type(p, type));
}

static const OpHooks OPS[] = {
    {"emitc.func", .read = op_function},
    {"emitc.call", .check = check_call},
    {"emitc.for", .read = read_counted_loop},
    {"emitc.if", .read = read_conditional_regions},
    {"emitc.do", .read = read_do},
    {"emitc.expression", .read = read_expression},
    {"emitc.include", .read = read_include},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"EmitCFieldOpTypeAndInitialValue EmitCGlobalOpTypeAndInitialValue", 2, read_type_and_value},
    {"SwitchCases", 2, read_case_regions},
    {0},
};

const DialectHooks EMITC_HOOKS = {"emitc", OPS, DIRECTIVES};
