// The inside of an analysis, shared by this layer and by verification: what is queued for which
// pass.
#pragma once

#include "analysis/analysis.h"
#include "analysis/lookup.h"
#include "base/parallel.h"
#include "syntax/outline.h"

// Finding.pass. The rules pass needs names only; the flow pass also needs blocks and edges.
typedef enum { PASS_LOWERING, PASS_RULES, PASS_FLOW } Pass;

// Op.state
enum {
  NEEDS_RESOLVING = 1 << 0,
  NEEDS_RULES = 1 << 1,
  NEEDS_FLOW = 1 << 2,
  STARTS_BLOCK = 1 << 3,    // with no label, in a REGION_NUMBERED
  READS_GLOBALS = 1 << 4,   // a check of it expanded an alias or read a global definition
  NEVER_STORED = 1 << 5,    // it is a load that no store reaches
  FAILED_LOWERING = 1 << 6, // and the next two bits, for the other passes

  NEEDS_CHECKING = NEEDS_RULES | NEEDS_FLOW,
  NEEDS_ALL = NEEDS_RESOLVING | NEEDS_CHECKING,
  FAILED_ANY = FAILED_LOWERING * 7,
};

// Fragment.state
enum {
  FRAGMENT_QUEUED = 1 << 0,
  FRAGMENT_CHANGING = 1 << 1, // it leaves or joins the model in this update, with all its regions
  FRAGMENT_DEAD = 1 << 2,
  FRAGMENT_REGROUP = 1 << 3, // the fragments in its holes are not the same as before
};

// Region.state
enum {
  REGION_LISTED = 1 << 0,
  REGION_NEEDS_LAYOUT = 1 << 1,
  REGION_NEEDS_PHIS = 1 << 2,
  REGION_NEEDS_SLOTS = 1 << 3,
  REGION_NOT_SSA = 1 << 4,
};

typedef struct {
  Binding *binding;
  // As it was before the update.
  uint64_t fingerprint;
  bool was_symbol;
} TouchedBinding;

struct Analysis {
  const Language *language;
  const Text *text;
  const void *environment;
  bool environment_changed;
  bool outdated;
  uint64_t revision;
  Counters counters;

  Outline outline;
  Builder *builders[PARALLEL_MOST_WORKERS];
  uint64_t last_fragment_id;
  Map fragment_by_id;
  uint32_t foreign_fragments;

  Arena binding_memory;
  VEC(Binding *) spare_bindings;

  // Within one update.
  Fragments departed;
  VEC(TouchedBinding) touched;
  VEC(Region *) changed_regions;
  Arena scratch; // lasts until the next update

  Fragments queue;      // with operations that need a pass
  Map troubled, hinted; // by id: the fragments with errors or warnings, and those with hints

  // The last answer of analysis_uses.
  const Binding *uses_of;
  Uses uses;
};

static inline Fragment *segment_fragment(const Segment *segment) {
  return segment->model;
}

// Whether the region was in the model before this update, and stays.
static inline bool region_stays(const Region *region) {
  return region && !(region->own.fragment->state & FRAGMENT_CHANGING);
}

static inline bool op_starts_block(const Op *op) {
  return op->flags & OP_LABEL || op->state & STARTS_BLOCK;
}

void queue_fragment(Analysis *analysis, Fragment *fragment);
// `op` may be NULL.
void queue_op(Analysis *analysis, Op *op, unsigned needs);
// Queues the operations within `region`, at any depth, that have all bits of `having` in their
// state.
void queue_within(Analysis *analysis, const Region *region, unsigned having, unsigned needs);
// Adds to the regions that this update must look at.
void list_region(Analysis *analysis, Region *region, unsigned needs);
