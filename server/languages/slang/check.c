// The rules of Slang IR that the shared checks do not cover.

#include "ir/walk.h"
#include "languages/slang/slang.h"
#include "verify/checker.h"

static void check_placement(Checker *checker, const Op *op) {
  const Op *parent = op_parent(op);
  if (parent && (parent->flags & OP_BROKEN))
    return;
  bool in_code = parent && (parent->code == SLANG_CODE || parent->code == SLANG_GENERIC);
  if (!in_code && (op->flags & (OP_LABEL | OP_TERMINATOR)))
    check_report(checker, DIAG_PLACEMENT, op->name,
                 "'%s' must stand in a function, a generic or another body with blocks",
                 check_text(checker, op, op->name));
  else if (in_code && !(op->flags & OP_LABEL) && !op_previous_significant(op))
    check_report(checker, DIAG_PLACEMENT, op->name, "an instruction must stand in a 'block'");
}

// Only instructions of the table are known to take no blocks.
static void check_values(Checker *checker, const Op *op) {
  EACH (ref, op->refs, op->ref_count) {
    const Def *def =
        ref->kind == NAME_ANY && !(ref->flags & REF_UNORDERED) ? ref_target(ref) : NULL;
    if (def && def->kind == NAME_BLOCK)
      check_report(checker, DIAG_WRONG_KIND, ref->span, "'%s' is a block, but a value is needed",
                   check_text(checker, op, ref->span));
  }
}

void slang_check(Checker *checker, const Op *op) {
  if (op->flags & (OP_TRIVIA | OP_HIDDEN))
    return;
  check_placement(checker, op);
  if (op->info)
    check_values(checker, op);
}

// The instructions directly in a generic come in order, though it is a REGION_GRAPH.
void slang_check_flow(Checker *checker, const Op *op) {
  const Op *parent = op_parent(op);
  if (!parent || parent->code != SLANG_GENERIC || op_region(op)->block_count > 1)
    return;
  EACH (ref, op->refs, op->ref_count) {
    const Def *def = ref->flags & REF_UNORDERED ? NULL : ref_target(ref);
    if (!def || def->kind != NAME_VALUE || op_region(def->op) != op_region(op) ||
        op_precedes(def->op, op))
      continue;
    check_report(checker, DIAG_DOMINANCE, ref->span, "'%s' is used before it is defined",
                 check_text(checker, op, ref->span));
    check_relate(checker, def->op, def->span, "defined here");
  }
}
