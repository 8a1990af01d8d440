#include "analysis/move.h"

#include "analysis/bindings.h"
#include "analysis/resolve.h"
#include "analysis/runs.h"

// The next fragment inside `moved` that goes along with it. The others are new, or move themselves.
static Fragment *next_passenger(const Analysis *analysis, const Fragment *moved,
                                const Fragment *previous) {
  Segment *const *segments = analysis->outline.segments.items;
  for (uint32_t i = previous->segment->index + 1; i < moved->segment->end; i = segments[i]->end)
    if (!(segment_fragment(segments[i])->state & (FRAGMENT_NEW | FRAGMENT_MOVING)))
      return segment_fragment(segments[i]);
  return NULL;
}

static void loosen_def(Analysis *analysis, Def *def) {
  if (def->binding && region_stays(def->binding->region))
    unbind_def(analysis, def);
  def->binding = NULL;
  vec_push(&analysis->loose, def);
}

// Its new region may be numbered otherwise, or not at all.
static void loosen_outermost(Analysis *analysis, Op *op) {
  unresolve_op(analysis, op, 0);
  op->state &= ~STARTS_BLOCK;
  EACH (def, op->defs, op->def_count) {
    loosen_def(analysis, def);
    def->name = def->flags & DEF_IMPLICIT && name_is_number(def->name) ? 0 : def->name;
    def->flags &= ~DEF_MISNUMBERED;
  }
}

static void loosen_inner(Analysis *analysis, Op *op, bool sheltered) {
  unresolve_op(analysis, op, sheltered ? REF_EXPOSED : 0);
  EACH (def, op->defs, op->def_count)
    if (def_is_of_root(def))
      loosen_def(analysis, def);
}

static bool shelters_its_regions(const Run *run) {
  EACH (op, run->ops, run->count)
    EACH (region, op->regions, op->region_count)
      if (!(region->flags & REGION_ISOLATED))
        return false;
  return true;
}

void loosen_fragment(Analysis *analysis, Fragment *fragment, const Region *root) {
  bool sheltered = fragment->root == root && shelters_its_regions(&fragment->top);
  EACH (op, fragment->top.ops, fragment->top.count)
    loosen_outermost(analysis, op);
  summarize_run(&fragment->top);
  for (Fragment *inner = fragment; inner; inner = next_passenger(analysis, fragment, inner)) {
    const Op *first = inner->ops + (inner == fragment ? fragment->top.count : 0);
    EACH_OP_IN (op, inner, sheltered ? inner->exposed : ALL_OPS)
      if (op >= first)
        loosen_inner(analysis, op, sheltered);
  }
}

void set_root_within(Analysis *analysis, Fragment *fragment, Region *root) {
  if (fragment->root == root)
    return;
  for (Fragment *inner = fragment; inner; inner = next_passenger(analysis, fragment, inner))
    inner->root = root;
}
