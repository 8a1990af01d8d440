// The inside of an analysis, shared by this layer and by verification: what is queued, and why.
#pragma once

#include "analysis/analysis.h"
#include "analysis/lookup.h"
#include "analysis/module_parts.h"
#include "base/parallel.h"
#include "syntax/token_tree.h"

// Finding.phase. The rules need names only; the flow checks also need blocks and edges.
typedef enum { PHASE_LOWERING, PHASE_RULES, PHASE_FLOW } CheckPhase;

// Op.state
enum {
  NEEDS_RESOLVING = 1 << 0, // it has references to bind
  NEEDS_RULES = 1 << 1,
  NEEDS_FLOW = 1 << 2,
  STARTS_BLOCK = 1 << 3,  // with no label, in a REGION_NUMBERED
  READS_GLOBALS = 1 << 4, // a check of it expanded an alias or read a global definition
  NEVER_STORED = 1 << 5,  // it is a load that no store reaches
  // It has an error from that phase.
  FAILED_LOWERING = 1 << 6,
  FAILED_RULES = 1 << 7,
  FAILED_FLOW = 1 << 8,

  NEEDS_CHECKING = NEEDS_RULES | NEEDS_FLOW,
  NEEDS_ALL = NEEDS_RESOLVING | NEEDS_CHECKING,
  FAILED_ANY = FAILED_LOWERING | FAILED_RULES | FAILED_FLOW,
};

// SegmentModel.link.state
enum {
  MODEL_NEW = 1 << 0,
  MODEL_DEAD = 1 << 1,
  MODEL_MOVING = 1 << 2,       // to another region, with all that lies in its own
  MODEL_REGROUP = 1 << 3,      // the segment models in its holes are not the same as before
  MODEL_HAS_PROBLEMS = 1 << 4, // it has errors or warnings
  MODEL_HAS_HINTS = 1 << 5,
  MODEL_HAS_ROOT_NAMES = 1 << 6, // it defines names that are visible in the whole root

  // It leaves or joins the model in this update, with all its regions.
  MODEL_CHANGING = MODEL_NEW | MODEL_DEAD,
};

// Sets of a segment model's operations, so that a phase need not load each of them from memory to
// find the few that it has work for. Operations that are 64 apart share a bit.
//  - link.queued has those with a NEEDS_ bit.
//  - link.exposed has those that name something outside the nearest isolated region around them,
//    or that can be named from there.
#define ALL_OPS UINT64_MAX
#define EACH_OP_IN(op, model, set)                                                                 \
  EACH (op, (model)->ops, (model)->op_count)                                                       \
    if ((set)&op_bit(model, op))

static inline uint64_t op_bit(const SegmentModel *model, const Op *op) {
  return (uint64_t)1 << ((op - model->ops) & 63);
}

// RegionCache.state
enum {
  REGION_LISTED = 1 << 0, // in Analysis.changed_regions
  REGION_NEEDS_LAYOUT = 1 << 1,
  REGION_NOT_SSA = 1 << 2,
};

typedef struct {
  Binding *binding;
  Name name;
  // As it was before the update.
  uint64_t fingerprint;
  bool was_symbol, was_alias;
} TouchedBinding;

struct Analysis {
  const Language *language;
  const Text *text;
  const void *environment;
  bool environment_changed;
  bool outdated;
  bool is_bulk;      // the last update lowered all of a large document
  Revision revision; // rises at the start of each update
  Progress *request; // see analysis_serve
  Counters counters;

  SegmentTree segment_tree;
  TokenTrees token_trees;
  Builder *builders[PARALLEL_MOST_WORKERS];
  uint64_t last_model_id;
  Map model_by_id;
  uint32_t models_expecting_errors;

  // Within one update.
  SegmentModels departed;
  VEC(Def *) unbound; // of moved operations, and still to be bound
  VEC(TouchedBinding) touched;
  VEC(Region *) changed_regions;
  Arena scratch; // lasts until the next update

  SegmentModels queue; // with operations to resolve or check
  bool in_parallel;    // threads are at work on the segment models, so nothing may join the queue
  // A byte for each segment: 1 if its model has problems, or hints. Empty if out of date.
  Buffer with_problems, with_hints;

  ModuleParts module_parts;
  VEC(Band *) bands;

  // The last answer of analysis_uses. Any edit may change it.
  struct {
    const Binding *binding;
    Revision revision;
    Uses list;
  } uses;
};

static inline SegmentModel *segment_model(const Segment *segment) {
  return segment->model;
}

// Whether the region was in the model before this update, and stays.
static inline bool region_stays(const Region *region) {
  return region && !(region->own.model->link.state & MODEL_CHANGING);
}

// `op` may be NULL.
void queue_op(Analysis *analysis, Op *op, unsigned needs);
// Queues the operations within `region`, at any depth, that have all bits of `having` in their
// state.
void queue_within(Analysis *analysis, const Region *region, unsigned having, unsigned needs);
// Adds to the regions that this update must look at. `needs` is 0 or REGION_NEEDS_LAYOUT.
void list_region(Analysis *analysis, Region *region, unsigned needs);

// Each of these moves the revision of one of the region's inputs, and of those that include it.
void note_graph_changed(Analysis *analysis, Region *region);
void note_phi_operands_changed(Analysis *analysis, Region *region);
// It also lists the region.
void note_variables_changed(Analysis *analysis, Region *region);

// Runs `task` for each segment model in the queue, on all cores.
void for_each_queued(Analysis *analysis, ParallelTask *task, void *context);
