#include "analysis/move.h"

#include "analysis/bindings.h"
#include "analysis/resolve.h"
#include "analysis/runs.h"

// The next segment model inside `moved` that goes along with it. The others are new, or move
// themselves.
static SegmentModel *next_nested_model(const Analysis *analysis, const SegmentModel *moved,
                                       const SegmentModel *previous) {
  Segment *const *segments = analysis->segment_tree.segments.items;
  for (uint32_t i = previous->segment->index + 1; i < moved->segment->end; i = segments[i]->end)
    if (!(segment_model(segments[i])->link.state & (MODEL_NEW | MODEL_MOVING)))
      return segment_model(segments[i]);
  return NULL;
}

static void unlink_def(Analysis *analysis, Def *def) {
  if (def->binding && region_stays(def->binding->region))
    unbind_def(analysis, def);
  def->binding = NULL;
  vec_push(&analysis->unbound, def);
}

// Its new region may be numbered otherwise, or not at all.
static void unlink_outermost(Analysis *analysis, Op *op) {
  unresolve_op(analysis, op, 0);
  op->state &= ~STARTS_BLOCK;
  EACH (def, op->defs, op->def_count) {
    unlink_def(analysis, def);
    if (def->flags & DEF_IMPLICIT && name_is_number(def->name))
      def->name = 0;
    def->flags &= ~DEF_MISNUMBERED;
  }
}

static void unlink_inner(Analysis *analysis, Op *op, bool isolated) {
  unresolve_op(analysis, op, isolated ? REF_EXPOSED : 0);
  EACH (def, op->defs, op->def_count)
    if (def_is_of_root(def))
      unlink_def(analysis, def);
}

static bool isolates_its_regions(const Run *run) {
  EACH (op, run->ops, run->count)
    EACH (region, op->regions, op->region_count)
      if (!(region->flags & REGION_ISOLATED))
        return false;
  return true;
}

void unlink_model(Analysis *analysis, SegmentModel *model, const Region *root) {
  bool isolated = model->root == root && isolates_its_regions(&model->top);
  EACH (op, model->top.ops, model->top.count)
    unlink_outermost(analysis, op);
  summarize_run(&model->top);
  for (SegmentModel *inner = model; inner; inner = next_nested_model(analysis, model, inner)) {
    const Op *first = inner->ops + (inner == model ? model->top.count : 0);
    EACH_OP_IN (op, inner, isolated ? inner->link.exposed : ALL_OPS)
      if (op >= first)
        unlink_inner(analysis, op, isolated);
  }
}

void set_root_within(Analysis *analysis, SegmentModel *model, Region *root) {
  if (model->root == root)
    return;
  for (SegmentModel *inner = model; inner; inner = next_nested_model(analysis, model, inner))
    inner->root = root;
}
