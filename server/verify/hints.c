// What is no error, but worth a look: dead code, phis of one value, loads of nothing.

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/walk.h"
#include "verify/phases.h"

static void hint_unreachable(Checker *checker, const Op *op) {
  const Region *region = op_region(op);
  if (op_block(op) > 0 && !(region->flags & REGION_ROOT) &&
      !block_is_reachable(checker->analysis, region, op_block(op)) &&
      !analysis_flow(checker->analysis, region)->incomplete)
    check_add(checker, DIAG_UNREACHABLE_BLOCK, op->span, NULL);
}

static const char *only_value(const Def *def) {
  return def->name && def_is_phi(def) ? phi_only_value(def) : NULL;
}

static Span phi_span(const Def *phi) {
  return span_size(phi->span) ? phi->span : phi->op->name;
}

static void hint_trivial_phis(Checker *checker, const Op *op) {
  EACH (def, op->defs, op->def_count)
    if (only_value(def))
      check_add(checker, DIAG_TRIVIAL_PHI, phi_span(def), NULL);
}

static void hint_unused(Checker *checker, const Op *op) {
  if (!op->def_count || op_region(op)->flags & REGION_ROOT)
    return;
  EACH (def, op->defs, op->def_count)
    if (def->kind != NAME_VALUE || !def->binding || def->binding->use_count ||
        def->binding->defs->next || def->flags & DEF_IMPLICIT)
      return;
  Span names = {op->defs->span.start, op->defs[op->def_count - 1].span.end};
  check_add(checker, DIAG_UNUSED_RESULT, names, NULL);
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

static const Def *hinted_phi(const Op *op, Span span) {
  EACH (def, op->defs, op->def_count)
    if (only_value(def) && phi_span(def).start == span.start)
      return def;
  return NULL;
}

void word_hint(Checker *checker, const SegmentModel *model, Finding *hint) {
  const Op *op = &model->ops[hint->op];
  Buffer message = {0};
  if (hint->kind == DIAG_UNREACHABLE_BLOCK) {
    buffer_format(&message, "block '%s' is unreachable",
                  check_block_name(checker, op_region(op), op_block(op)));
  } else if (hint->kind == DIAG_TRIVIAL_PHI) {
    const Def *phi = hinted_phi(op, hint->span);
    buffer_format(&message, "'%s' is always '%s'", check_def_name(checker, phi), only_value(phi));
  } else {
    buffer_format(&message, "'%s' is never used", check_text(checker, op, hint->span));
  }
  hint->message = buffer_take(&message);
}
