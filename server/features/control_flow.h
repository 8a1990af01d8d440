// A region's control flow, or the part of it around one block, arranged for display.
#pragma once

#include "features/blocks.h"

typedef enum { GRAPH_CFG, GRAPH_DOMINATORS, GRAPH_POST_DOMINATORS } GraphKind;
// By GraphKind, and then NULL.
extern const char *const GRAPH_NAMES[];

typedef struct {
  uint32_t header, depth, size;
  uint32_t parent; // in FlowView.loops, or NO_LOOP
  Indices blocks;  // those shown that are in no inner loop
  Indices latches; // where the back edges start
} LoopView;

typedef struct {
  Indices entries, blocks; // those shown
} IrreducibleView;

typedef struct {
  const Region *region;
  Flow *flow;
  const DomTree *post_dominators;
  uint32_t current;
  Indices blocks;    // in reverse postorder, and then the unreachable ones
  uint32_t *loop_of; // by block that is shown: its innermost one of `loops`, or NO_LOOP
  VEC(LoopView) loops;
  VEC(IrreducibleView) irreducible;
} FlowView;

// Shows at most `limit` blocks, and at least one: those the fewest edges of `graph` away from the
// point.
FlowView flow_view_new(Analysis *analysis, Point point, GraphKind graph, uint32_t limit);
void flow_view_free(FlowView *view);

// Prints the name of the function that a region belongs to, or else of its operation.
void region_print_title(Analysis *analysis, const Region *region, Buffer *out);
