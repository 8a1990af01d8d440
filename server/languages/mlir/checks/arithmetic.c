// Constants and conversions between numbers.
#include "languages/mlir/checks/rules.h"

static void reject_cast(OpCheck *check, const char *reason) {
  op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name, "%s cannot turn %s into %s: %s",
                  check->info->name.data, op_check_show(check, operand_type(check, 0)),
                  op_check_show(check, result_type(check, 0)), reason);
}

// The result's element width less the operand's. Returns whether both are known.
static bool width_change(OpCheck *check, int *change) {
  int from = mlir_bit_width(mlir_element_or_self(operand_type(check, 0)));
  int to = mlir_bit_width(mlir_element_or_self(result_type(check, 0)));
  *change = to - from;
  return from >= 0 && to >= 0;
}

static void check_extension(OpCheck *check) {
  int change;
  if (width_change(check, &change) && change <= 0)
    reject_cast(check, "the result must be wider");
}

static void check_truncation(OpCheck *check) {
  int change;
  if (width_change(check, &change) && change >= 0)
    reject_cast(check, "the result must be narrower");
}

static void check_bitcast(OpCheck *check) {
  int change;
  if (width_change(check, &change) && change)
    reject_cast(check, "the widths must be equal");
}

static void check_index_cast(OpCheck *check) {
  const Term *from = mlir_element_or_self(operand_type(check, 0));
  const Term *to = mlir_element_or_self(result_type(check, 0));
  if (mlir_is_known(from) && mlir_is_known(to) &&
      term_is(from, MLIR_INDEX) == term_is(to, MLIR_INDEX))
    reject_cast(check, "one must be index and the other an integer");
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

static void check_complex_constant(OpCheck *check) {
  const Term *parts = attribute_of_kind(check, "value", MLIR_ARRAY);
  if (!parts)
    return;
  if (parts->child_count != 2)
    REJECT(check, "a complex constant has 2 parts, but this has %u", parts->child_count);
  EACH (part, parts->children, parts->child_count)
    expect_type(check, check->op->name, "the type of each part", mlir_attribute_type(*part),
                mlir_element(result_type(check, 0)));
}

static void check_tosa_constant(OpCheck *check) {
  const Term *values = mlir_attribute_type(attribute_named(check, "values"));
  const Term *type = result_type(check, 0);
  if (!term_is(mlir_element(type), MLIR_DIALECT_TYPE))
    expect_type(check, check->op->name, "the element type of the values", mlir_element(values),
                mlir_element(type));
}

const OpRule ARITHMETIC_RULES[] = {
    {"arith.extf arith.extsi arith.extui llvm.sext llvm.zext", check_extension},
    {"arith.truncf arith.trunci", check_truncation},
    {"arith.bitcast tensor.bitcast", check_bitcast},
    {"arith.index_cast arith.index_castui index.casts index.castu", check_index_cast},
    {"arith.constant", check_constant},
    {"complex.constant", check_complex_constant},
    {"tosa.const", check_tosa_constant},
    {0},
};
