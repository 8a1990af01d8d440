// Keeps each region's table of definitions, and finds who is affected when one of them changes.
#pragma once

#include "analysis/state.h"

void bind_def(Analysis *analysis, Def *def);
void unbind_def(Analysis *analysis, Def *def);

// Once all definitions are bound: a name that means what it did before costs its users nothing.
void queue_users_of_changed_bindings(Analysis *analysis);
// Once no reference is left to them.
void recycle_empty_bindings(Analysis *analysis);
void recycle_bindings(Analysis *analysis, const Region *region);

// The segment within which the binding can be mentioned.
const Segment *binding_scope(const Binding *binding, bool is_symbol);
