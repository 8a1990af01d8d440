#include "languages/mlir/checks/checks.h"

#include "languages/mlir/checks/rules.h"

void mlir_check(Checker *checker, const Op *op) {
  if (op->flags & OP_LABEL)
    check_entry_label(checker, op);
  else
    check_header_operands(checker, op);
  check_untyped_operands(checker, op);
  if (!op->info || check_has_error(checker))
    return;
  OpCheck check = {.checker = checker, .op = op, .info = op->info};
  check_placement(&check);
  check_block_counts(&check);
  if (!mlir_is_exact(op))
    return;
  check_regions(&check);
  check_attributes(&check);
  check_types(&check);
  if (check.failed)
    return;
  uint32_t traits = check.info->traits;
  if (traits & TRAIT_FUNCTION)
    check_function(&check);
  if (traits & TRAIT_RETURN)
    check_return(&check);
  if (traits & TRAIT_YIELD)
    check_yield(&check);
  if (check.info->hooks.check)
    check.info->hooks.check(&check);
}
