// Keeps each region's table of definitions, and finds who is affected when one of them changes.
#pragma once

#include "analysis/state.h"

// Whether it is bound in the root, and not in the region of its operation.
static inline bool def_is_of_root(const Def *def) {
  return def->flags & DEF_GLOBAL || def->kind == NAME_ALIAS;
}

// Binds the others, of a new region that is in no hole. Any thread may call it.
void bind_inner_defs(Region *region);
// Does nothing if it is bound.
void bind_def(Analysis *analysis, Def *def);
void unbind_def(Analysis *analysis, Def *def);

// Once all definitions are bound: a name that means what it did before costs its users nothing.
void queue_users_of_changed_bindings(Analysis *analysis);
// Once no reference is left to them.
void recycle_empty_bindings(Analysis *analysis);

// The segment within which the binding can be mentioned.
const Segment *binding_scope(const Binding *binding, bool is_symbol);
