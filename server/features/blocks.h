// Blocks as places in the text.
#pragma once

#include "analysis/flow.h"
#include "analysis/lookup.h"

// An operation, or with no `op` a block as a whole.
typedef struct {
  Region *region; // NULL for no point
  uint32_t block;
  const Op *op;
} Point;

Point point_of_op(const Op *op);
// On the name of a block, that block; in the header of a function, its entry; between statements,
// the block before.
Point point_at(Analysis *analysis, uint32_t offset);
// The operation around a point, as a point of the region outside.
Point point_outer(Point point);
// Where a point is in the control flow that matters to it: that of the innermost region which has
// several blocks or is a function's body, or else of its own. No point at the level of a module.
Point point_in_flow(Point point);

typedef struct {
  Span span;
  Span selection; // its name, or the empty span at its start
} BlockPlace;

BlockPlace block_place(const Region *region, uint32_t block);

// Appends the targets of a node's edges, each once.
void distinct_targets(const Graph *graph, uint32_t node, Indices *out);
// The parent in the tree; NO_BLOCK also where that is the root of the post-dominator tree.
uint32_t immediate_in(const Flow *flow, const DomTree *tree, uint32_t block);
