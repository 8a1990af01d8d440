// Conversions between numbers.
#include "languages/mlir/dialects/common/rules.h"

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

void check_extension(OpCheck *check) {
  int change;
  if (width_change(check, &change) && change <= 0)
    reject_cast(check, "the result must be wider");
}

void check_truncation(OpCheck *check) {
  int change;
  if (width_change(check, &change) && change >= 0)
    reject_cast(check, "the result must be narrower");
}

void check_same_width(OpCheck *check) {
  int change;
  if (width_change(check, &change) && change)
    reject_cast(check, "the widths must be equal");
}

void check_index_cast(OpCheck *check) {
  const Term *from = mlir_element_or_self(operand_type(check, 0));
  const Term *to = mlir_element_or_self(result_type(check, 0));
  if (mlir_is_known(from) && mlir_is_known(to) &&
      term_is(from, MLIR_INDEX) == term_is(to, MLIR_INDEX))
    reject_cast(check, "one must be index and the other an integer");
}
