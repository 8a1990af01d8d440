// The `arith` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

// `%c, %a, %b : type`, or with the type of the condition first.
static void read_select(Parser *p) {
  Operands condition = read_operand(p, "condition");
  read_next_operand(p, "true_value");
  read_next_operand(p, "false_value");
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  bool has_two = at(p, ',');
  op_set_type(p, condition, has_two ? type : mlir_integer_type(p->pool, 1, MLIR_SIGNLESS));
  op_set_result(p, 0, has_two ? read_next_type(p) : type);
}

static void check_constant(OpCheck *check) {
  const Term *type = result_type(check, 0);
  const Term *value = attribute_named(check, "value");
  if (term_is(type, MLIR_INTEGER) && !mlir_is_signless(type, 0))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, mlir_result_span(check->op, 0),
                    "an integer constant must be signless, but is %s", op_check_show(check, type));
  if (mlir_is_type(value) || term_is(value, MLIR_STRING) || term_is(value, MLIR_ARRAY) ||
      term_is(value, MLIR_DICTIONARY) || term_is(value, MLIR_UNIT) || term_is(value, MLIR_SYMBOL) ||
      term_is(value, MLIR_DENSE_ARRAY))
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("value")),
                    "the value must be an integer, a float or elements, but is %s",
                    op_check_show(check, value));
}

static const OpHooks OPS[] = {
    {"arith.constant", .check = check_constant},
    {"arith.select", .read = read_select,
     .snippet = "${1:%condition}, ${2:%true}, ${3:%false} : ${4:type}"},
    {"arith.extf arith.extsi arith.extui", .check = check_extension},
    {"arith.truncf arith.trunci", .check = check_truncation},
    {"arith.bitcast", .check = check_same_width},
    {"arith.index_cast arith.index_castui", .check = check_index_cast},
    {0},
};

const DialectHooks ARITH_HOOKS = {"arith", OPS, NULL};
