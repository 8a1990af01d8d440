// The repairs for a use that its definition does not reach: one that it does not dominate, or one
// outside the region that has the definition.
#include "features/fixer.h"

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/place.h"
#include "ir/walk.h"

static bool is_reached(Analysis *analysis, const Def *def, const Use *use) {
  if (use->ref->flags & REF_UNORDERED)
    return true;
  const Ref *from = use->ref->flags & REF_INCOMING ? phi_entry_block(use->op, use->ref) : NULL;
  if (!from || op_region(def->op) != op_region(use->op))
    return analysis_dominates(analysis, def, use->op);
  const Flow *flow = analysis_flow(analysis, op_region(use->op));
  uint32_t block = flow_block_named(flow, from->name);
  return block == NO_BLOCK || def_dominates_edge(flow, def, block, op_block(use->op));
}

void fix_dominance(Fixer *fixer) {
  const Ref *ref = fixer->cursor.located.ref;
  const Def *def = ref ? ref_target(ref) : NULL;
  if (!def)
    return;
  Uses unreached = {0};
  const Uses *uses = analysis_uses(fixer->analysis, def->binding);
  VEC_EACH (use, uses)
    if (!is_reached(fixer->analysis, def, use))
      vec_push(&unreached, *use);
  propose_moves(fixer, def, &unreached);
  propose_threading(fixer, def, &unreached);
  propose_other_values(fixer);
  vec_free(&unreached);
}

// Finds the uses of an undefined name in a function. Returns the last definition of it before
// `user`, which is in a region that does not enclose that, or NULL.
static const Def *find_enclosed(Analysis *analysis, const Op *user, Name name, Uses *uses) {
  const Region *scope = region_enclosing(op_region(user), REGION_ISOLATED | REGION_ROOT);
  uint32_t end = op_place(user, user->span).start;
  const Def *last = NULL;
  SegmentModels models = {0};
  analysis_models_in(analysis, region_place(scope), &models);
  VEC_EACH (model, &models) {
    if (!segment_model_may_mention(*model, name))
      continue;
    EACH (def, (*model)->defs, (*model)->def_count)
      if (def->name == name && def->kind == NAME_VALUE && def_place(def).start < end &&
          region_enclosing(op_region(def->op), REGION_ISOLATED | REGION_ROOT) == scope &&
          (!last || def_place(last).start < def_place(def).start))
        last = def;
    EACH (op, (*model)->ops, (*model)->op_count)
      EACH (ref, op->refs, op->ref_count)
        if (ref->name == name && !ref->binding && op_ancestor_in(op, scope))
          vec_push(uses, (Use){op, ref});
  }
  vec_free(&models);
  return last;
}

// The outermost operation around the definition that does not enclose the use too.
static const Op *outermost_around(const Def *def, const Op *user) {
  const Op *outer = def->op;
  while (outer && !op_ancestor_in(user, op_region(outer)))
    outer = op_parent(outer);
  return outer;
}

// Each operation between the definition and the use gets the value as one more result.
static bool add_results(Fixer *fixer, const Def *def, const Op *outermost, Yielding *yielding,
                        Edits *edits) {
  const char *type =
      fixer_type_text(fixer, def->op, def_type(def, fixer->cursor.located.ref->result));
  yielding->placeholder = type ? fixer_placeholder(fixer, def, type, outermost, edits) : NULL;
  if (!yielding->placeholder)
    return false;
  for (const Op *op = def->op; op != outermost; op = op_parent(op)) {
    yielding->region = op_region(op);
    yielding->result = fixer_new_value(fixer, def, "out", type);
    yielding->spare_name = fixer_new_value(fixer, def, "in", type).name;
    if (!yielding->result.name || !yielding->spare_name || !fixer->rewriter->yield(yielding, edits))
      return false;
    yielding->value = yielding->result.name;
  }
  return true;
}

static void propose_yielding(Fixer *fixer, const Def *def, const Uses *uses) {
  const Op *user = fixer->cursor.located.op;
  const Ref *ref = fixer->cursor.located.ref;
  const Op *outermost = outermost_around(def, user);
  if (!fixer->rewriter->yield || !outermost || outermost == def->op)
    return;
  const char *value = fixer_ref_text(fixer, user, ref);
  Yielding yielding = {.value = value};
  Edits edits = {0};
  if (!add_results(fixer, def, outermost, &yielding, &edits)) {
    vec_free(&edits);
    return;
  }
  uint32_t end = op_place(outermost, outermost->span).end;
  VEC_EACH (use, uses)
    if (use->ref->result == ref->result && op_ancestor_in(use->op, op_region(outermost)) &&
        op_place(use->op, use->ref->span).start > end)
      vec_push(&edits, fixer_replacing_ref(fixer, use->op, use->ref, yielding.value));
  Str name =
      text_in_arena(fixer->text, op_place(outermost, outermost->name), UINT32_MAX, fixer->arena);
  fixer_propose_all(fixer, edits,
                    arena_format(fixer->arena, "Yield %s out of the %s", value, name.data));
}

void fix_enclosed_value(Fixer *fixer) {
  const Ref *ref = fixer->cursor.located.ref;
  if (!ref || ref->kind != NAME_VALUE)
    return;
  Uses uses = {0};
  const Def *def = find_enclosed(fixer->analysis, fixer->cursor.located.op, ref->name, &uses);
  if (def && ref->result < def->count) {
    propose_moves(fixer, def, &uses);
    propose_yielding(fixer, def, &uses);
  }
  vec_free(&uses);
}
