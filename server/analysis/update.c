// Finds the segments whose segment models are out of date, and lowers them.

#include "analysis/explain.h"
#include "analysis/link.h"
#include "base/trace.h"
#include "ir/lowering.h"

// Starting a thread costs about as much as lowering a few segments.
enum { SEGMENTS_PER_THREAD = 8 };
// The models of this many fill a shared slab.
enum { BULK_SEGMENTS = 256 };

typedef struct {
  Analysis *analysis;
  Progress *progress;
  Arrivals arrivals;
  Indices leaves; // arrivals that are still to be lowered: no other depends on them
} Update;

static bool is_cancelled(const Update *update) {
  return update->progress && atomic_load(&update->progress->cancelled);
}

static Context context_in(const Region *host) {
  return host ? host->context : CONTEXT_UNKNOWN;
}

static bool suits(const SegmentModel *model, Context context) {
  if (model->contextual)
    return model->context == context;
  return !model->minds_log || (model->context == CONTEXT_LOG_TOP) == (context == CONTEXT_LOG_TOP);
}

static void lower(const Update *update, const Arrival *arrival, unsigned worker) {
  Analysis *analysis = update->analysis;
  if (!analysis->builders[worker])
    analysis->builders[worker] = builder_new(analysis->language, analysis->is_bulk);
  SegmentModel *model = lower_segment(analysis->builders[worker], arrival->segment,
                                      context_in(arrival->host), analysis->environment);
  prepare_model(analysis, model);
  arrival->segment->model = model;
}

static void lower_leaf(void *context, size_t item, unsigned worker) {
  Update *update = context;
  if (is_cancelled(update))
    return;
  lower(update, &update->arrivals.items[update->leaves.items[item]], worker);
  if (update->progress)
    atomic_fetch_add(&update->progress->done, 1);
}

static void depart(Analysis *analysis, Segment *segment) {
  SegmentModel *model = segment_model(segment);
  if (!model)
    return;
  model->link.state |= MODEL_DEAD;
  vec_push(&analysis->departed, model);
  segment->model = NULL;
}

// The parent must have been visited.
static void visit(Update *update, Segment *segment) {
  Analysis *analysis = update->analysis;
  SegmentModel *old = segment_model(segment);
  Region *host = segment->parent ? segment_model(segment->parent)->holes[segment->hole] : NULL;
  bool stale =
      !old || segment->dirty || analysis->environment_changed || !suits(old, context_in(host));
  if (!stale && old->top.region == host)
    return;
  vec_push(&update->arrivals, (Arrival){segment, host, old});
  if (!stale) {
    old->link.state |= MODEL_MOVING;
    return;
  }
  segment->dirty = false;
  depart(analysis, segment);
  analysis->counters.segments_lowered++;
  if (segment->kind == SEGMENT_PLAIN)
    vec_push(&update->leaves, update->arrivals.count - 1);
  else
    lower(update, &vec_last(&update->arrivals), 0);
}

static int compare_segments(const void *a, const void *b) {
  uint32_t left = (*(Segment *const *)a)->index;
  uint32_t right = (*(Segment *const *)b)->index;
  return (left > right) - (left < right);
}

static void visit_changes(Update *update) {
  SegmentTree *segment_tree = &update->analysis->segment_tree;
  VEC_EACH (dead, &segment_tree->dead)
    depart(update->analysis, *dead);
  if (segment_tree->reshaped || update->analysis->environment_changed) {
    for (uint32_t i = 0; i < segment_tree->segments.count && !is_cancelled(update); i++)
      visit(update, segment_tree->segments.items[i]);
    return;
  }
  vec_sort(&segment_tree->edited, compare_segments);
  uint32_t next = 0;
  VEC_EACH (edited, &segment_tree->edited) {
    // It may lie inside one that was visited with all its descendants.
    if (next < (*edited)->index)
      next = (*edited)->index;
    for (; next < (*edited)->end; next++)
      visit(update, segment_tree->segments.items[next]);
  }
}

static void free_builders(Analysis *analysis) {
  EACH (builder, analysis->builders, PARALLEL_MOST_WORKERS) {
    builder_free(*builder);
    *builder = NULL;
  }
}

static bool lower_changes(Update *update) {
  visit_changes(update);
  if (update->progress) {
    atomic_store(&update->progress->done, 0);
    atomic_store(&update->progress->total, update->leaves.count);
  }
  parallel_for(update->leaves.count, SEGMENTS_PER_THREAD, lower_leaf, update);
  free_builders(update->analysis);
  return !is_cancelled(update);
}

static void finish(Analysis *analysis) {
  if (analysis->segment_tree.reshaped)
    analysis->with_problems.size = analysis->with_hints.size = 0;
  segment_tree_finish(&analysis->segment_tree);
  analysis->environment_changed = analysis->outdated = false;
}

bool analysis_update(Analysis *analysis, Progress *progress) {
  if (!analysis->outdated)
    return true;
  analysis->revision++;
  arena_free(&analysis->scratch);
  segment_tree_settle(&analysis->segment_tree);
  bool lowers_all = analysis->revision == 1 || analysis->environment_changed;
  analysis->is_bulk = lowers_all && analysis->segment_tree.segments.count >= BULK_SEGMENTS;
  Update update = {.analysis = analysis, .progress = progress};
  bool complete = lower_changes(&update);
  if (complete) {
    if (tracing)
      explain_lowering(analysis, &update.arrivals);
    link_models(analysis, &update.arrivals);
    finish(analysis);
  }
  vec_free(&update.arrivals);
  vec_free(&update.leaves);
  return complete;
}
