// The control flow of a region. It is built on demand, and kept until a label or an edge changes.
#pragma once

#include "analysis/analysis.h"
#include "analysis/loops.h"

typedef struct Flow {
  Revision revision;              // of the graph that it was built from
  Graph successors, predecessors; // over block indices; successors in the order of the REF_EDGEs
  DomTree dominators;
  Map block_by_name;
  // A target is undefined or a terminator is missing, so edges may be missing too.
  bool incomplete;

  // Only requests need these: see flow_post_dominators and flow_loops.
  struct {
    Revision revision;
    DomTree tree;
  } post_dominators;
  struct {
    Revision revision;
    Loops found;
  } loops;
} Flow;

// It has at least one block, even for an empty region.
Flow *analysis_flow(Analysis *analysis, const Region *region);
void flow_free(Flow *flow);
// For when work on a model is done. The small graphs of a large document take much memory together,
// and each is quickly built again, so they are not kept from opening it.
void flow_drop_small(const Analysis *analysis, SegmentModel *model);

// NO_BLOCK if the region has no such block.
uint32_t flow_block_named(const Flow *flow, Name name);

// The tree has one more node than the region has blocks: its root, which stands for leaving the
// region. As in LLVM, one block of each endless loop counts as an exit.
const DomTree *flow_post_dominators(Flow *flow);

const Loops *flow_loops(Flow *flow);

// Whether the flow, post-dominators and loops of the regions around a document offset are cached,
// or else are so small that they take no time.
bool flow_is_at_hand(Analysis *analysis, uint32_t offset);

bool block_is_reachable(Analysis *analysis, const Region *region, uint32_t block);

typedef enum {
  AVAILABLE,
  IN_UNREACHABLE_CODE, // the use is, and so anything goes
  DEFINED_LATER,       // in the same block
  NOT_DOMINATING,
  BEYOND_ISOLATION,
  IN_OTHER_REGION, // that does not enclose the use
} Availability;

Availability def_availability(Analysis *analysis, const Def *def, const Op *op);
// Whether the value is there when control goes from one block of its region to another.
bool def_dominates_edge(const Flow *flow, const Def *def, uint32_t from, uint32_t to);
// Whether the value of `def` is there just before `op`, under the rules that verification applies.
bool analysis_dominates(Analysis *analysis, const Def *def, const Op *op);
