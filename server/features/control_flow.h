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
// point. The `expanded` blocks and their neighbours are shown in addition.
FlowView flow_view_new(Analysis *analysis, Point point, GraphKind graph, uint32_t limit,
                       const Indices *expanded);
void flow_view_free(FlowView *view);

// Prints the name of the function that a region belongs to, or else of its operation.
void region_print_title(Analysis *analysis, const Region *region, Buffer *out);

typedef struct {
  uint32_t to;
  const char *label; // when it is taken; NULL if always, or if that is not known
} LabelledEdge;

typedef VEC(LabelledEdge) LabelledEdges;

// Appends the edges out of a block, in the order of the text.
void block_edges(Analysis *analysis, const Region *region, uint32_t block, Arena *arena,
                 LabelledEdges *out);
// Appends up to `limit` blocks whose name holds `query` in either case, those named just so first.
void find_blocks_named(Analysis *analysis, const Region *region, const char *query, uint32_t limit,
                       Indices *out);
