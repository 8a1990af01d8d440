// Calls, and other uses of symbols.
#include "languages/mlir/dialects/common/rules.h"

const Op *target_of_kind(OpCheck *check, const char *attribute, const char *kind) {
  Span span;
  const Op *target = symbol_target(check, attribute, &span);
  if (!target || op_is(target, kind))
    return target;
  if (op_check_report(check, DIAG_WRONG_KIND, span, "%s must name a %s, but names a %s",
                      check_text(check->checker, check->op, span), kind,
                      ((const OpInfo *)target->info)->name.data))
    relate_to(check, target, "defined here");
  return NULL;
}

static bool check_call_results(OpCheck *check, const Term *outputs) {
  Types results = types_of_results(check, check->op);
  if (results.count != outputs->child_count)
    return op_check_report(check, DIAG_CALL_SIGNATURE, check->op->name,
                           "the callee returns %u value%s, but the call has %u",
                           COUNTED(outputs->child_count), results.count);
  for (uint32_t i = 0; i < results.count; i++)
    if (term_differs(results.items[i], outputs->children[i]))
      return op_check_report(check, DIAG_CALL_SIGNATURE, mlir_result_span(check->op, i),
                             "the callee returns %s here, but the call gives %s",
                             op_check_show(check, outputs->children[i]),
                             op_check_show(check, results.items[i]));
  return false;
}

static void check_call_of(OpCheck *check, const Op *callee) {
  const Term *signature = callee ? signature_of(check, callee) : NULL;
  const Term *inputs = mlir_inputs(signature);
  const Term *outputs = mlir_outputs(signature);
  if (!signature || !inputs || !outputs)
    return;
  MlirOperands arguments = mlir_operand_group(check->op, 0);
  bool variadic = signature->number_count && signature->numbers[0];
  if (variadic && arguments.count > inputs->child_count)
    arguments.count = inputs->child_count;
  if (expect_operands(check, DIAG_CALL_SIGNATURE, arguments, types_of_list(inputs),
                      "the callee takes") ||
      check_call_results(check, outputs))
    relate_to(check, callee, "the callee");
}

void check_call(OpCheck *check) {
  Buffer kind = {0};
  buffer_format(&kind, "%s.func", check->info->dialect->name.data);
  check_call_of(check, target_of_kind(check, "callee", kind.data));
  buffer_free(&kind);
}

void check_result_against(OpCheck *check, const Op *target, const char *attribute) {
  const Term *wanted = target ? resolved(check, mlir_attribute(target, attribute)) : NULL;
  const Term *type = result_type(check, 0);
  if (mlir_is_type(wanted) && term_differs(type, wanted) &&
      op_check_report(check, DIAG_TYPE_MISMATCH, mlir_result_span(check->op, 0),
                      "the result has type %s, but the symbol has type %s",
                      op_check_show(check, type), op_check_show(check, wanted)))
    relate_to(check, target, "defined here");
}
