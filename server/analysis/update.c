// Finds the segments whose fragments are out of date, and lowers them.

#include "analysis/link.h"
#include "ir/lowering.h"

// An update that lowers more than this is no keystroke, so its trees are not worth keeping.
enum { MOST_RETAINED_PER_UPDATE = 8 };
// Starting a thread costs about as much as lowering a few segments.
enum { SEGMENTS_PER_THREAD = 8 };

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

static bool suits(const Fragment *fragment, Context context) {
  if (fragment->contextual)
    return fragment->context == context;
  return !fragment->minds_log ||
         (fragment->context == CONTEXT_LOG_TOP) == (context == CONTEXT_LOG_TOP);
}

static void lower(Analysis *analysis, const Arrival *arrival, unsigned worker, bool retain) {
  if (!analysis->builders[worker])
    analysis->builders[worker] = builder_new(analysis->language);
  Fragment *fragment = lower_segment(analysis->builders[worker], arrival->segment,
                                     context_in(arrival->host), analysis->environment, retain);
  prepare_fragment(analysis, fragment);
  arrival->segment->model = fragment;
}

static void lower_leaf(void *context, size_t item, unsigned worker) {
  Update *update = context;
  if (is_cancelled(update))
    return;
  lower(update->analysis, &update->arrivals.items[update->leaves.items[item]], worker,
        update->leaves.count <= MOST_RETAINED_PER_UPDATE);
  if (update->progress)
    atomic_fetch_add(&update->progress->done, 1);
}

static void depart(Analysis *analysis, Segment *segment) {
  Fragment *fragment = segment_fragment(segment);
  if (!fragment)
    return;
  fragment->state |= FRAGMENT_DEAD;
  vec_push(&analysis->departed, fragment);
  segment->model = NULL;
}

// The parent must have been visited.
static void visit(Update *update, Segment *segment) {
  Analysis *analysis = update->analysis;
  Fragment *old = segment_fragment(segment);
  Region *host = segment->parent ? segment_fragment(segment->parent)->holes[segment->hole] : NULL;
  bool stale =
      !old || segment->dirty || analysis->environment_changed || !suits(old, context_in(host));
  if (!stale && old->top.region == host)
    return;
  vec_push(&update->arrivals, (Arrival){segment, host, old});
  if (!stale) {
    old->state |= FRAGMENT_MOVING;
    return;
  }
  segment->dirty = false;
  depart(analysis, segment);
  analysis->counters.segments_lowered++;
  if (segment->kind == SEGMENT_PLAIN)
    vec_push(&update->leaves, update->arrivals.count - 1);
  else
    lower(analysis, &vec_last(&update->arrivals), 0, false);
}

static int compare_segments(const void *a, const void *b) {
  uint32_t left = (*(Segment *const *)a)->index;
  uint32_t right = (*(Segment *const *)b)->index;
  return (left > right) - (left < right);
}

static void visit_changes(Update *update) {
  Outline *outline = &update->analysis->outline;
  VEC_EACH (dead, &outline->dead)
    depart(update->analysis, *dead);
  if (outline->reshaped || update->analysis->environment_changed) {
    for (uint32_t i = 0; i < outline->segments.count && !is_cancelled(update); i++)
      visit(update, outline->segments.items[i]);
    return;
  }
  vec_sort(&outline->edited, compare_segments);
  uint32_t next = 0;
  VEC_EACH (edited, &outline->edited)
    for (next = next > (*edited)->index ? next : (*edited)->index; next < (*edited)->end; next++)
      visit(update, outline->segments.items[next]);
}

static bool lower_changes(Update *update) {
  visit_changes(update);
  if (update->progress) {
    atomic_store(&update->progress->done, 0);
    atomic_store(&update->progress->total, update->leaves.count);
  }
  parallel_for(update->leaves.count, SEGMENTS_PER_THREAD, lower_leaf, update);
  return !is_cancelled(update);
}

static void finish(Analysis *analysis) {
  if (analysis->outline.reshaped)
    analysis->troubled.size = analysis->hinted.size = 0;
  outline_finish(&analysis->outline);
  if (analysis->builders[0])
    analysis->counters.segments_reparsed_incrementally =
        builder_incremental_parses(analysis->builders[0]);
  for (int worker = 1; worker < PARALLEL_MOST_WORKERS; worker++) {
    builder_free(analysis->builders[worker]);
    analysis->builders[worker] = NULL;
  }
  analysis->environment_changed = analysis->outdated = false;
  analysis->revision++;
}

bool analysis_update(Analysis *analysis, Progress *progress) {
  if (!analysis->outdated)
    return true;
  arena_free(&analysis->scratch);
  outline_settle(&analysis->outline);
  Update update = {.analysis = analysis, .progress = progress};
  bool complete = lower_changes(&update);
  if (complete) {
    link_fragments(analysis, &update.arrivals);
    finish(analysis);
  }
  vec_free(&update.arrivals);
  vec_free(&update.leaves);
  return complete;
}
