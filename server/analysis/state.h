// The inside of an analysis, shared by this layer and by verification: what is queued for which
// pass.
#pragma once

#include "analysis/analysis.h"
#include "analysis/lookup.h"
#include "base/parallel.h"
#include "syntax/segment_tree.h"

// Finding.pass. The rules pass needs names only; the flow pass also needs blocks and edges.
typedef enum { PASS_LOWERING, PASS_RULES, PASS_FLOW } Pass;

// Op.state
enum {
  NEEDS_RESOLVING = 1 << 0, // it has references to bind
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

// SegmentModel.state
enum {
  MODEL_NEW = 1 << 0,
  MODEL_DEAD = 1 << 1,
  MODEL_MOVING = 1 << 2,   // to another region, with all that lies in its own
  MODEL_REGROUP = 1 << 3,  // the segment models in its holes are not the same as before
  MODEL_TROUBLED = 1 << 4, // it has errors or warnings
  MODEL_HINTED = 1 << 5,

  // It leaves or joins the model in this update, with all its regions.
  MODEL_CHANGING = MODEL_NEW | MODEL_DEAD,
};

// SegmentModel.queued and SegmentModel.exposed are sets of its operations, in which those 64 apart
// share a bit. They spare a pass the wait for operations that it has no business with. An operation
// is exposed if it names something outside the nearest isolated region around it, or can be named
// there.
#define ALL_OPS UINT64_MAX
#define EACH_OP_IN(op, model, set)                                                                 \
  EACH (op, (model)->ops, (model)->op_count)                                                       \
    if ((set)&op_bit(model, op))

static inline uint64_t op_bit(const SegmentModel *model, const Op *op) {
  return (uint64_t)1 << ((op - model->ops) & 63);
}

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
  bool was_symbol, was_alias;
} TouchedBinding;

struct Analysis {
  const Language *language;
  const Text *text;
  const void *environment;
  bool environment_changed;
  bool outdated;
  uint64_t revision; // rises with each update of the text or the environment
  Counters counters;

  SegmentTree segment_tree;
  Builder *builders[PARALLEL_MOST_WORKERS];
  uint64_t last_model_id;
  Map model_by_id;
  uint32_t models_expecting_errors;

  // Within one update.
  SegmentModels departed;
  VEC(Def *) loose; // of moved operations, and still to be bound
  VEC(TouchedBinding) touched;
  VEC(Region *) changed_regions;
  Arena scratch; // lasts until the next update

  SegmentModels queue; // with operations that need a pass
  // A byte for each segment, 1 if its segment model has the state of that name. Empty if out of
  // date.
  Buffer troubled, hinted;

  // The last answer of analysis_uses.
  const Binding *uses_of;
  uint64_t uses_revision;
  Uses uses;
};

static inline SegmentModel *segment_model(const Segment *segment) {
  return segment->model;
}

// Whether the region was in the model before this update, and stays.
static inline bool region_stays(const Region *region) {
  return region && !(region->own.model->state & MODEL_CHANGING);
}

// `op` may be NULL.
void queue_op(Analysis *analysis, Op *op, unsigned needs);
// Queues the operations within `region`, at any depth, that have all bits of `having` in their
// state.
void queue_within(Analysis *analysis, const Region *region, unsigned having, unsigned needs);
// Adds to the regions that this update must look at.
void list_region(Analysis *analysis, Region *region, unsigned needs);
