// Checks of how blocks begin and end, and the hints that follow from control flow.

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/walk.h"
#include "verify/passes.h"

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
  if (!previous || !(previous->flags & OP_TERMINATOR) || op_starts_block(op))
    check_report(checker, DIAG_MISSING_TERMINATOR, op->name,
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

static void hint_unreachable(Checker *checker, const Op *op) {
  const Region *region = op_region(op);
  if (op_block(op) > 0 && !(region->flags & REGION_ROOT) &&
      !block_is_reachable(checker->analysis, region, op_block(op)) && !region->flow->incomplete)
    check_report(checker, DIAG_UNREACHABLE_BLOCK, op->span, "block '%s' is unreachable",
                 check_block_name(checker, region, op_block(op)));
}

static void hint_trivial_phis(Checker *checker, const Op *op) {
  EACH (def, op->defs, op->def_count) {
    const char *value = def->name && def_is_phi(def) ? phi_only_value(def) : NULL;
    if (value)
      check_report(checker, DIAG_TRIVIAL_PHI, span_size(def->span) ? def->span : op->name,
                   "'%s' is always '%s'", check_def_name(checker, def), value);
  }
}

static void hint_unused(Checker *checker, const Op *op) {
  if (!op->def_count || op_region(op)->flags & REGION_ROOT)
    return;
  EACH (def, op->defs, op->def_count)
    if (def->kind != NAME_VALUE || !def->binding || def->binding->use_count ||
        def->binding->defs->next || def->flags & DEF_IMPLICIT)
      return;
  Span names = {op->defs->span.start, op->defs[op->def_count - 1].span.end};
  check_report(checker, DIAG_UNUSED_RESULT, names, "'%s' is never used",
               check_text(checker, op, names));
}

static void warn_never_stored(Checker *checker, const Op *load) {
  const Ref *address = op_ref_with(load, REF_ADDRESS);
  const Def *slot = ref_definition(address);
  check_report(checker, DIAG_NEVER_STORED, address->span,
               "'%s' is read here, but no store to it reaches this load",
               check_text(checker, load, address->span));
  check_relate(checker, slot->op, slot->span, "the variable");
}

void add_hints(Checker *checker, const Op *op) {
  if (op->flags & OP_BROKEN || check_has_error(checker))
    return;
  if (op_starts_block(op))
    hint_unreachable(checker, op);
  if (op->flags & (OP_LABEL | OP_PHI))
    hint_trivial_phis(checker, op);
  if (op->flags & OP_PURE)
    hint_unused(checker, op);
  if (op->state & NEVER_STORED)
    warn_never_stored(checker, op);
}
