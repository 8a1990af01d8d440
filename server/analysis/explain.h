// The lines of --trace that say what an update rebuilds. Call these only while `tracing`.
#pragma once

#include "analysis/link.h"

// The segments that were lowered, and the operations in them that were read heuristically.
void explain_lowering(const Analysis *analysis, const Arrivals *arrivals);
void explain_changed_binding(const Analysis *analysis, const Binding *binding);
void explain_changed_graph(const Analysis *analysis, const Region *region);
// What was counted since `before`.
void explain_work(const Analysis *analysis, const Counters *before);
