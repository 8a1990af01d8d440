// Branches and loops.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/rules.h"

void check_loop_body(OpCheck *check, uint32_t count, const Term *induction, MlirOperands carried) {
  Types arguments = types_new(check, count + carried.count);
  while (arguments.count < count)
    arguments.items[arguments.count++] = induction;
  EACH (operand, carried.items, carried.count)
    arguments.items[arguments.count++] = type_of(check, operand);
  expect_arguments(check, 0, arguments);
}

void check_carried(OpCheck *check, MlirOperands carried) {
  expect_operands(check, DIAG_OPERATION_RULE, carried, types_of_results(check, check->op),
                  "as initial values, the loop's results ask for");
}

const Term *index_type(OpCheck *check) {
  return mlir_index_type(check_terms(check->checker));
}

void check_implied_yield(OpCheck *check) {
  const Op *op = check->op;
  if (mlir_results(op).count && op->region_count && region_is_empty(op->regions) &&
      !(op->regions->flags & REGION_DAMAGED))
    REJECT(check, "%s has results, so its body must yield them", check->info->name.data);
}

static uint32_t successor_count(const Op *op) {
  uint32_t count = 0;
  EACH (ref, op->refs, op->ref_count)
    count += ref->kind == NAME_BLOCK;
  return count;
}

void check_branch(OpCheck *check) {
  uint32_t successors = successor_count(check->op);
  const Term *weights = attribute_of_kind(check, "branch_weights", MLIR_DENSE_ARRAY);
  if (!weights || !weights->number_count)
    return;
  Span span = attribute_span(check, STR("branch_weights"));
  if (weights->number_count != successors)
    op_check_report(check, DIAG_ATTRIBUTE, span,
                    "there must be %u branch weight%s, one for each successor, but there %s %u",
                    COUNTED(successors), weights->number_count == 1 ? "is" : "are",
                    weights->number_count);
  bool any = false;
  EACH (weight, weights->numbers, weights->number_count)
    any |= *weight != 0;
  if (!any)
    op_check_report(check, DIAG_ATTRIBUTE, span, "the branch weights cannot all be zero");
}

void check_switch(OpCheck *check) {
  const Term *values = mlir_attribute_type(attribute_of_kind(check, "case_values", MLIR_DENSE));
  int64_t count = mlir_element_count(values);
  uint32_t cases = successor_count(check->op) - 1;
  if (count >= 0 && count != cases)
    REJECT(check, "there must be %u case value%s, one for each case, but there are %lld",
           COUNTED(cases), (long long)count);
  expect_type(check, check->op->name, "the type of the case values", mlir_element(values),
              operand_type(check, 0));
  if (declares(check, "branch_weights"))
    check_branch(check);
}
