// Constants and conversions between numbers.
#include "languages/mlir/checks/rules.h"

static void reject_cast(OpCheck *subject, const char *reason) {
  report(subject, DIAG_TYPE_CONSTRAINT, subject->op->name, "%s cannot turn %s into %s: %s",
         subject->info->name.data, show(subject, operand_type(subject, 0)),
         show(subject, result_type(subject, 0)), reason);
}

// The result's element width less the operand's. Returns whether both are known.
static bool width_change(OpCheck *subject, int *change) {
  int from = mlir_bit_width(mlir_element_or_self(operand_type(subject, 0)));
  int to = mlir_bit_width(mlir_element_or_self(result_type(subject, 0)));
  *change = to - from;
  return from >= 0 && to >= 0;
}

static void check_extension(OpCheck *subject) {
  int change;
  if (width_change(subject, &change) && change <= 0)
    reject_cast(subject, "the result must be wider");
}

static void check_truncation(OpCheck *subject) {
  int change;
  if (width_change(subject, &change) && change >= 0)
    reject_cast(subject, "the result must be narrower");
}

static void check_bitcast(OpCheck *subject) {
  int change;
  if (width_change(subject, &change) && change)
    reject_cast(subject, "the widths must be equal");
}

static void check_index_cast(OpCheck *subject) {
  const Term *from = mlir_element_or_self(operand_type(subject, 0));
  const Term *to = mlir_element_or_self(result_type(subject, 0));
  if (mlir_is_known(from) && mlir_is_known(to) &&
      term_is(from, MLIR_INDEX) == term_is(to, MLIR_INDEX))
    reject_cast(subject, "one must be index and the other an integer");
}

static void check_constant(OpCheck *subject) {
  const Term *type = result_type(subject, 0);
  const Term *value = attribute_named(subject, "value");
  if (term_is(type, MLIR_INTEGER) && !mlir_is_signless(type, 0))
    report(subject, DIAG_TYPE_CONSTRAINT, mlir_result_span(subject->op, 0),
           "an integer constant must be signless, but is %s", show(subject, type));
  if (mlir_is_type(value) || term_is(value, MLIR_STRING) || term_is(value, MLIR_ARRAY) ||
      term_is(value, MLIR_DICTIONARY) || term_is(value, MLIR_UNIT) || term_is(value, MLIR_SYMBOL) ||
      term_is(value, MLIR_DENSE_ARRAY))
    report(subject, DIAG_ATTRIBUTE, attribute_span(subject, STR("value")),
           "the value must be an integer, a float or elements, but is %s", show(subject, value));
}

static void check_complex_constant(OpCheck *subject) {
  const Term *parts = attribute_of_kind(subject, "value", MLIR_ARRAY);
  if (!parts)
    return;
  if (parts->child_count != 2)
    REJECT(subject, "a complex constant has 2 parts, but this has %u", parts->child_count);
  EACH (part, parts->children, parts->child_count)
    expect_type(subject, subject->op->name, "the type of each part", mlir_attribute_type(*part),
                mlir_element(result_type(subject, 0)));
}

static void check_tosa_constant(OpCheck *subject) {
  const Term *values = mlir_attribute_type(attribute_named(subject, "values"));
  const Term *type = result_type(subject, 0);
  if (!term_is(mlir_element(type), MLIR_DIALECT_TYPE))
    expect_type(subject, subject->op->name, "the element type of the values", mlir_element(values),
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
