// Dialects that describe rewrites or recipes rather than computations.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

static void check_pattern(OpCheck *check) {
  const Op *op = check->op;
  const Op *last = op->region_count ? block_last(op->regions, 0) : NULL;
  if (last && last->flags & OP_TERMINATOR && !op_is(last, "pdl.rewrite"))
    REJECT(check, "a pattern must end with pdl.rewrite");
}

static void check_transform_yield(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  if (!parent || !mlir_is_exact(parent))
    return;
  MlirOperands operands = mlir_operands(check->op);
  const Term *outputs = mlir_outputs(resolved(check, mlir_attribute(parent, "function_type")));
  if (op_is(parent, "transform.named_sequence") && outputs)
    expect_operands(check, DIAG_RETURN_MISMATCH, operands, types_of_list(outputs),
                    "the sequence returns");
  else if (op_is(parent, "transform.sequence"))
    expect_operands(check, DIAG_RETURN_MISMATCH, operands, types_of_results(check, parent),
                    "the sequence gives");
}

static void check_match_structured(OpCheck *check) {
  expect_arguments(check, 0, (Types){(const Term *[]){NULL}, 1});
}

// The region that initializes a variable receives it first.
static void check_recipe(OpCheck *check) {
  const Op *op = check->op;
  const Op *first = op->region_count ? block_first(op->regions, 0) : NULL;
  if (!first || first->flags & OP_BROKEN)
    return;
  Types arguments = types_of_arguments(check, op->regions);
  const Term *type = attribute_named(check, "type");
  if (!arguments.count || (mlir_is_type(type) && term_differs(arguments.items[0], type)))
    op_check_report(check, DIAG_ENTRY_ARGUMENTS, op->name,
                    "the first argument of the `init` region must have the recipe's type");
}

const OpRule PATTERN_RULES[] = {
    {"pdl.pattern", check_pattern},
    {"transform.yield", check_transform_yield},
    {"transform.match.structured", check_match_structured},
    {"acc.private.recipe acc.firstprivate.recipe acc.reduction.recipe", check_recipe},
    {0},
};
