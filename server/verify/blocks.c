// Checks of how blocks begin and end.

#include "ir/walk.h"
#include "verify/phases.h"

enum { MAY_END_BLOCK = OP_TERMINATOR | OP_UNKNOWN | OP_BROKEN };

static void check_targets(Checker *checker, const Op *op) {
  const Region *region = op_region(op);
  if (region->flags & (REGION_ENTRY_IS_TARGET | REGION_ROOT | REGION_HEADLESS))
    return;
  EACH (ref, op->refs, op->ref_count) {
    const Def *block = ref->flags & REF_EDGE ? ref_target(ref) : NULL;
    if (block && block->kind == NAME_BLOCK && op_region(block->op) == region &&
        def_block(block) == 0) {
      check_report(checker, DIAG_BRANCH_TO_ENTRY, ref->span,
                   "'%s' is the entry block, which may have no predecessor",
                   check_text(checker, op, ref->span));
      check_relate(checker, block->op, block->span, "the entry block");
    }
  }
}

static void check_last(Checker *checker, const Op *op, const Op *next) {
  const Region *region = op_region(op);
  if (op->flags & (MAY_END_BLOCK | OP_PARAMETERS) || (!next && region->flags & REGION_UNCLOSED) ||
      (region->block_count == 1 && !(region->flags & REGION_TERMINATED)))
    return;
  const char *block = check_block_name(checker, region, op_block(op));
  if (op->flags & OP_LABEL) {
    check_report(checker, DIAG_MISSING_TERMINATOR, op->name,
                 "block '%s' is empty, but needs a terminator", block);
    return;
  }
  // A terminator that is one line too early is reported as such.
  const Op *previous = op_previous_significant(op);
  // The name of an operation with regions may be far above the place where one is missing.
  Span end = op->region_count ? (Span){op->span.end - 1, op->span.end} : op->name;
  if (!previous || !(previous->flags & OP_TERMINATOR) || op_starts_block(op))
    check_report(checker, DIAG_MISSING_TERMINATOR, end,
                 "block '%s' ends with '%s', which is no terminator", block,
                 check_text(checker, op, op->name));
}

void check_block_structure(Checker *checker, const Op *op) {
  const Region *region = op_region(op);
  if (op->flags & (OP_TRIVIA | OP_BROKEN) || region->flags & REGION_ROOT)
    return;
  const Op *next = op_next_significant(op);
  if (op->flags & (OP_TERMINATOR | OP_UNKNOWN))
    check_targets(checker, op);
  if (!next || op_starts_block(next)) {
    check_last(checker, op, next);
  } else if (op->flags & OP_TERMINATOR && !(next->flags & OP_BROKEN) &&
             !(region->flags & REGION_NUMBERED)) {
    check_report(checker, DIAG_MISPLACED_TERMINATOR, op->name,
                 "'%s' is a terminator, so it must be the last in its block",
                 check_text(checker, op, op->name));
    check_relate(checker, next, next->name, "this follows it");
  }
}
