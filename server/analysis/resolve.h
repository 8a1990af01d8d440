// Keeps references bound to what they mean, and counts the uses of each value.
#pragma once

#include "analysis/state.h"

typedef VEC(Binding *) Bindings;

// Whether Binding.use_count counts the reference.
static inline bool ref_is_counted(const Ref *ref) {
  return (ref->kind == NAME_VALUE || ref->kind == NAME_ANY) && !(ref->flags & REF_MARKER);
}

void release_ref(Analysis *analysis, Ref *ref);
// Releases its references that have all flags of `having`, and queues it to be resolved and
// checked.
void unresolve_op(Analysis *analysis, Op *op, unsigned having);

// Binds the references of the operations that are queued for it. Several threads may call it, so a
// use that other segment models have to learn of is not counted, but left in `uncounted` for
// add_use.
void resolve_model(SegmentModel *model, Bindings *uncounted);
void add_use(Analysis *analysis, Binding *binding);
