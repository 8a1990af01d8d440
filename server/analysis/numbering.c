#include "analysis/numbering.h"

#include "analysis/bindings.h"
#include "analysis/runs.h"
#include "ir/filter.h"
#include "ir/walk.h"

// A broken statement starts no block: it may be a label that is being typed.
static bool is_passed_over(const Op *op) {
  return op->flags & OP_TRIVIA || (op->flags & OP_BROKEN && !(op->flags & OP_LABEL));
}

static bool precedes_unlabelled_block(const Op *op) {
  do
    op = op_next_significant(op);
  while (op && is_passed_over(op));
  return op && !(op->flags & OP_LABEL);
}

static void rename_def(Analysis *analysis, Def *def, Name name) {
  SegmentModel *model = op_model(def->op);
  if (def->name == name)
    return;
  if (def->binding)
    unbind_def(analysis, def);
  def->name = name;
  filter_add(model->filter, name);
  if (!(model->link.state & MODEL_NEW))
    bind_def(analysis, def);
  queue_op(analysis, def->op, NEEDS_CHECKING);
}

static void number_def(Analysis *analysis, Def *def, uint32_t *next) {
  if (def->flags & DEF_IMPLICIT) {
    bool exists =
        def->kind != NAME_BLOCK || def->op->flags & OP_LABEL || precedes_unlabelled_block(def->op);
    rename_def(analysis, def, exists ? name_of_number((*next)++) : 0);
  } else if (name_is_number(def->name)) {
    if ((name_number(def->name) < *next) != !!(def->flags & DEF_MISNUMBERED)) {
      def->flags ^= DEF_MISNUMBERED;
      queue_op(analysis, def->op, NEEDS_CHECKING);
    }
    // Counting goes on from a wrong number too, so that one slip is one error.
    *next = name_number(def->name) + 1;
  }
}

static void number_run(Analysis *analysis, Run *run, struct Numbering numbering) {
  run->numbering_before = numbering;
  EACH (op, run->ops, run->count) {
    bool starts = numbering.after_terminator && !is_passed_over(op) && !(op->flags & OP_LABEL);
    op->state = (op->state & ~STARTS_BLOCK) | (starts ? STARTS_BLOCK : 0);
    if (op->flags & OP_TERMINATOR || !is_passed_over(op))
      numbering.after_terminator = op->flags & OP_TERMINATOR;
    EACH (def, op->defs, op->def_count)
      number_def(analysis, def, &numbering.next);
  }
  run->numbering_after = numbering;
  summarize_run(run);
}

void number_region(Analysis *analysis, Region *region) {
  struct Numbering numbering = {0};
  VEC_EACH (item, &region->runs) {
    Run *run = *item;
    // A run whose neighbour has changed is queued.
    if (run->model->link.queued || run->numbering_before.next != numbering.next ||
        run->numbering_before.after_terminator != numbering.after_terminator)
      number_run(analysis, run, numbering);
    numbering = run->numbering_after;
  }
}
