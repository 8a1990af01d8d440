// The rules of HIR that the shared checks do not cover.

#include "ir/walk.h"
#include "languages/hir/hir.h"
#include "verify/checker.h"

static void check_function(Checker *checker, const Op *op) {
  const Op *last = region_last(op->regions);
  bool has_blocks = last && (region_first(op->regions)->flags & OP_LABEL);
  if (op->code == HIR_FUNCTION_ONE_BRACE && has_blocks && !(last->flags & OP_BROKEN))
    check_report(checker, DIAG_SYNTAX, (Span){op->span.end - 1, op->span.end},
                 "expected a '}' for the last block and another for the function");
}

static void check_label(Checker *checker, const Op *op, const Op *previous) {
  if (op->code == HIR_LABEL && previous && !(previous->flags & OP_BROKEN))
    check_report(checker, DIAG_SYNTAX, op->name, "expected '}' to close the block before this one");
  else if (op->code == HIR_LABEL_AFTER_BRACE && !previous)
    check_report(checker, DIAG_SYNTAX, op->name, "the '}' before this block closes nothing");
}

// The JIT verifies only functions in SSA form, whose registers have types.
static void check_entry_load(Checker *checker, const Op *op, const Op *previous) {
  bool in_place = previous->code == HIR_ENTRY_LOAD || previous->code == HIR_LABEL ||
                  (previous->flags & (OP_BROKEN | OP_UNKNOWN));
  if (!in_place && (op->flags & OP_PROVES_SSA))
    check_report(checker, DIAG_PLACEMENT, op->name,
                 "'%s' must stand at the start of the entry block",
                 check_text(checker, op, op->name));
}

static void check_distinct_targets(Checker *checker, const Op *op) {
  const Ref *refs = op->refs;
  if (op->ref_count == 3 && (refs[1].flags & REF_EDGE) && refs[0].name == refs[1].name &&
      check_defined_type(checker, &refs[2]))
    check_report(checker, DIAG_OPERATION_RULE, refs[1].span,
                 "both edges go to block %s, which may have only one from each predecessor",
                 check_text(checker, op, refs[1].span));
}

void hir_check(Checker *checker, const Op *op) {
  if (op->flags & OP_FUNCTION) {
    check_function(checker, op);
    return;
  }
  if ((op->flags & OP_HIDDEN) || !(op_region(op)->flags & REGION_FUNCTION))
    return;
  const Op *previous = op_previous_significant(op);
  if (op->flags & OP_LABEL)
    check_label(checker, op, previous);
  else if (!previous)
    check_report(checker, DIAG_PLACEMENT, op->name, "an instruction must stand in a 'bb' block");
  else if (op->code == HIR_ENTRY_LOAD)
    check_entry_load(checker, op, previous);
  else if (op->flags & OP_TERMINATOR)
    check_distinct_targets(checker, op);
}
