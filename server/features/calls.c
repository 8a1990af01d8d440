#include "features/calls.h"

#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

static const Op *function_named(const Def *def) {
  return def && op_is_function(def->op) && op_symbol(def->op) == def ? def->op : NULL;
}

const Op *function_at(Analysis *analysis, uint32_t offset) {
  Located located = analysis_locate(analysis, offset);
  const Op *named = function_named(mention_of(&located).def);
  return named ? named : op_enclosing_function(located.op ? located.op : located.region->parent);
}

// An unknown operation that names a function most likely calls it, and one that names a function
// of another module launches it.
static bool is_call(const Op *op, const Ref *ref) {
  return ref->flags & REF_CALLEE ||
         (ref->kind == NAME_SYMBOL && (op->flags & OP_UNKNOWN || ref->flags & REF_NESTED));
}

static void add_call(const Op *op, const Ref *ref, const Op *function, Calls *out) {
  if (function && is_call(op, ref))
    vec_push(out,
             (Call){op_place(op, ref->span), function, op_place(function, function->span).start});
}

static int compare_calls(const void *left, const void *right) {
  const Call *a = left;
  const Call *b = right;
  if (a->function_start != b->function_start)
    return a->function_start < b->function_start ? -1 : 1;
  return compare_by_span(a, b);
}

void find_callers(Analysis *analysis, const Op *function, Calls *out) {
  const Def *name = op_symbol(function);
  if (!name || !name->binding)
    return;
  const Uses *uses = analysis_uses(analysis, name->binding);
  VEC_EACH (use, uses)
    add_call(use->op, use->ref, op_enclosing_function(use->op), out);
  vec_sort(out, compare_calls);
}

void find_callees(Analysis *analysis, const Op *function, Calls *out) {
  (void)analysis;
  EACH (body, function->regions, function->region_count)
    for (const Op *op = region_first(body); op; op = op_next_within(op, body))
      EACH (ref, op->refs, op->ref_count)
        if (is_call(op, ref))
          add_call(op, ref, function_named(ref_definition(ref)), out);
  vec_sort(out, compare_calls);
}
