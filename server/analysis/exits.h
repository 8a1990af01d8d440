// Where control counts as leaving a graph: the roots of its post-dominator tree.
#pragma once

#include "analysis/graph.h"

// Appends the nodes without successors, and one node of each endless loop, which is the one that
// LLVM picks. Every node reaches one of them.
void graph_exits(const Graph *successors, const Graph *predecessors, Indices *out);
