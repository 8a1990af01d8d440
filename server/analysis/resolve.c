#include "analysis/resolve.h"

#include "analysis/names.h"
#include "ir/band.h"

// Between threads a count is only added to, and is read when all have ended.
static uint32_t change_count(Binding *binding, int change, bool shared) {
  if (shared)
    return atomic_fetch_add_explicit(&binding->use_count, change, memory_order_relaxed);
  uint32_t before = atomic_load_explicit(&binding->use_count, memory_order_relaxed);
  atomic_store_explicit(&binding->use_count, before + (uint32_t)change, memory_order_relaxed);
  return before;
}

// A result is faded while it has no use, and every mention of a variable bears on its loads.
static void count_use(Analysis *analysis, Binding *binding, int change) {
  bool was_used = change_count(binding, change, false);
  if (!binding->defs || !region_stays(binding->region))
    return;
  Op *definer = binding->defs->op;
  if (was_used != !!binding->use_count && definer->flags & OP_PURE)
    queue_op(analysis, definer, NEEDS_FLOW);
  if (definer->flags & OP_SLOT && region_stays(op_region(definer)))
    note_variables_changed(analysis, op_region(definer));
}

void add_use(Analysis *analysis, Binding *binding) {
  count_use(analysis, binding, 1);
}

void release_ref(Analysis *analysis, Ref *ref) {
  if (ref->binding && ref_is_counted(ref))
    count_use(analysis, ref->binding, -1);
  ref->binding = NULL;
}

void unresolve_op(Analysis *analysis, Op *op, unsigned having) {
  EACH (ref, op->refs, op->ref_count)
    if ((ref->flags & having) == having)
      release_ref(analysis, ref);
  queue_op(analysis, op, NEEDS_ALL);
}

// An alias is the same throughout a root. The checks of a symbol's user may look far around it.
static bool exposes(const Region *region, const Ref *ref) {
  if (ref->kind == NAME_ALIAS || ref->kind == NAME_LITERAL)
    return false;
  if (!ref->binding || ref->kind == NAME_SYMBOL)
    return true;
  while (region && region != ref->binding->region && !(region->flags & REGION_ISOLATED))
    region = region_next_out(region, (Sought){0, REGION_ISOLATED, ref->binding->region});
  return region != ref->binding->region;
}

static void resolve_op(SegmentModel *model, Op *op, Bindings *uncounted) {
  op->state &= ~NEEDS_RESOLVING;
  EACH (def, op->defs, op->def_count)
    if (def->flags & DEF_GLOBAL)
      model->link.exposed |= op_bit(model, op);
  EACH (ref, op->refs, op->ref_count) {
    if (ref->binding)
      continue;
    if (ref->flags & REF_ADDRESS)
      op->state &= ~NEVER_STORED;
    Meaning meaning = ref_meaning(op, ref);
    ref->binding = meaning.binding;
    ref->flags = (ref->flags & ~REF_ANALYSED) | (meaning.guessed ? REF_GUESSED : 0);
    if (exposes(op_region(op), ref)) {
      ref->flags |= REF_EXPOSED;
      model->link.exposed |= op_bit(model, op);
    }
    if (!ref->binding || !ref_is_counted(ref))
      continue;
    if (region_stays(ref->binding->region))
      vec_push(uncounted, ref->binding);
    else
      change_count(ref->binding, 1, ref->binding->region->in_hole);
  }
}

static void prefetch_bindings(const Run *run) {
  if (!run->region)
    return;
  EACH (op, run->ops, run->count)
    if (op->state & NEEDS_RESOLVING)
      EACH (ref, op->refs, op->ref_count)
        map_prefetch(&run->region->bindings, ref->name);
}

void resolve_model(SegmentModel *model, Bindings *uncounted) {
  if (model->link.queued == ALL_OPS)
    prefetch_bindings(&model->top);
  EACH_OP_IN (op, model, model->link.queued)
    if (op->state & NEEDS_RESOLVING)
      resolve_op(model, op, uncounted);
}
