#include "verify/phases.h"

#include "analysis/aliases.h"
#include "analysis/flow.h"

enum { MOST_IDLE_STRING_BYTES = 64 * 1024 };

static unsigned need_for(CheckPhase phase) {
  return phase == PHASE_RULES ? NEEDS_RULES : NEEDS_FLOW;
}

static void drop_outdated_findings(SegmentModel *model) {
  uint32_t kept = 0;
  VEC_EACH (finding, &model->findings) {
    if (finding->phase != PHASE_LOWERING &&
        model->ops[finding->op].state & need_for(finding->phase))
      free(finding->message);
    else
      model->findings.items[kept++] = *finding;
  }
  model->findings.count = kept;
}

static void begin_op(Checker *checker, Op *op, CheckPhase phase) {
  // The rules must not see what the flow checks found before.
  unsigned outdated = phase == PHASE_RULES ? FAILED_RULES | FAILED_FLOW : FAILED_FLOW;
  op->state &= ~(need_for(phase) | outdated);
  checker->op = op;
  checker->phase = phase;
  checker->reports = 0;
  checker->kept_last = false;
  if (checker->strings.total > MOST_IDLE_STRING_BYTES)
    arena_free(&checker->strings);
}

static void run_language_check(Checker *checker, void (*check)(Checker *, const Op *)) {
  if (!check || checker->op->flags & (OP_BROKEN | OP_HIDDEN))
    return;
  set_running_check((RunningCheck){checker->op, checker->phase == PHASE_FLOW});
  check(checker, checker->op);
  set_running_check((RunningCheck){0});
}

static void run_rules(Checker *checker, Op *op) {
  const Language *language = checker->analysis->language;
  begin_op(checker, op, PHASE_RULES);
  checker->ops_checked++;
  check_names(checker, op);
  check_successor_arguments(checker, op);
  run_language_check(checker, language->check);
}

static void run_flow(Checker *checker, Op *op) {
  const Language *language = checker->analysis->language;
  begin_op(checker, op, PHASE_FLOW);
  if (op->flags & OP_PHI)
    check_phi(checker, op);
  check_dominance(checker, op);
  check_block_structure(checker, op);
  run_language_check(checker, language->check_flow);
  add_hints(checker, op);
}

static void note_findings(SegmentModel *model) {
  model->link.state &= ~(MODEL_HAS_HINTS | MODEL_HAS_PROBLEMS);
  VEC_EACH (finding, &model->findings)
    model->link.state |=
        finding->kind->severity == SEVERITY_HINT ? MODEL_HAS_HINTS : MODEL_HAS_PROBLEMS;
}

static void check_model(void *context, size_t item, unsigned worker) {
  Checker *checker = (Checker *)context + worker;
  SegmentModel *model = checker->analysis->queue.items[item];
  drop_outdated_findings(model);
  EACH_OP_IN (op, model, model->link.queued) {
    if (op->state & NEEDS_RULES && op_region(op))
      run_rules(checker, op);
    if (op->state & NEEDS_FLOW && op_region(op))
      run_flow(checker, op);
  }
  model->link.queued = 0;
  note_findings(model);
  flow_drop_small(checker->analysis, model);
}

static void list_model(Analysis *analysis, const SegmentModel *model) {
  analysis->with_problems.data[model->segment->index] = !!(model->link.state & MODEL_HAS_PROBLEMS);
  analysis->with_hints.data[model->segment->index] = !!(model->link.state & MODEL_HAS_HINTS);
}

static void renew_lists(Analysis *analysis) {
  const Segments *segments = &analysis->segment_tree.segments;
  if (!analysis->with_problems.size) {
    buffer_extend(&analysis->with_problems, segments->count);
    buffer_extend(&analysis->with_hints, segments->count);
    VEC_EACH (segment, segments)
      list_model(analysis, segment_model(*segment));
  }
}

SegmentModel *next_listed(const Analysis *analysis, const Buffer *list,
                          const SegmentModel *previous) {
  size_t start = previous ? previous->segment->index + 1 : 0;
  const char *found = memchr(list->data + start, 1, list->size - start);
  return found ? segment_model(analysis->segment_tree.segments.items[found - list->data]) : NULL;
}

// A related place is kept as a span of a segment model, which an edit there replaces.
static void queue_stale_notes(Analysis *analysis) {
  for (SegmentModel *model = NULL;
       (model = next_listed(analysis, &analysis->with_problems, model));)
    VEC_EACH (finding, &model->findings)
      if (finding->note && !map_find(&analysis->model_by_id, finding->note_model))
        queue_op(analysis, &model->ops[finding->op], NEEDS_CHECKING);
}

void checker_free(Checker *checker) {
  checker->analysis->counters.ops_checked += checker->ops_checked;
  arena_free(&checker->strings);
  term_pool_free(&checker->terms);
}

void run_checks(Analysis *analysis) {
  Checker checkers[PARALLEL_MOST_WORKERS];
  for (unsigned worker = 0; worker < PARALLEL_MOST_WORKERS; worker++)
    checkers[worker] = (Checker){.analysis = analysis, .worker = worker};
  renew_lists(analysis);
  queue_stale_notes(analysis);
  VEC_EACH (model, &analysis->queue)
    prepare_resolvers((*model)->root);
  for_each_queued(analysis, check_model, checkers);
  VEC_EACH (model, &analysis->queue)
    list_model(analysis, *model);
  analysis->queue.count = 0;
  EACH (checker, checkers, PARALLEL_MOST_WORKERS)
    checker_free(checker);
}
