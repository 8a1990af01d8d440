#include "verify/passes.h"

#include "analysis/aliases.h"

// Starting a thread costs about as much as checking this many fragments.
enum { FRAGMENTS_PER_THREAD = 32 };
enum { MOST_IDLE_STRING_BYTES = 64 * 1024 };

static unsigned need_for(Pass pass) {
  return pass == PASS_RULES ? NEEDS_RULES : NEEDS_FLOW;
}

static void drop_outdated_findings(Fragment *fragment) {
  uint32_t kept = 0;
  VEC_EACH (finding, &fragment->findings) {
    if (finding->pass != PASS_LOWERING &&
        fragment->ops[finding->op].state & need_for(finding->pass))
      free(finding->message);
    else
      fragment->findings.items[kept++] = *finding;
  }
  fragment->findings.count = kept;
}

static void begin_op(Checker *checker, Op *op, Pass pass) {
  // The rules must not see what the flow pass found before.
  unsigned outdated = FAILED_LOWERING << PASS_FLOW | FAILED_LOWERING << pass;
  op->state &= ~(need_for(pass) | outdated);
  checker->op = op;
  checker->pass = pass;
  checker->reports = 0;
  checker->kept_last = false;
  if (checker->strings.total > MOST_IDLE_STRING_BYTES)
    arena_free(&checker->strings);
}

static bool has_own_rules(const Op *op) {
  return !(op->flags & (OP_BROKEN | OP_HIDDEN));
}

static void run_rules(Checker *checker, Op *op) {
  const Language *language = checker->analysis->language;
  begin_op(checker, op, PASS_RULES);
  checker->ops_checked++;
  check_names(checker, op);
  check_successor_arguments(checker, op);
  if (language->check && has_own_rules(op))
    language->check(checker, op);
}

static void run_flow(Checker *checker, Op *op) {
  const Language *language = checker->analysis->language;
  begin_op(checker, op, PASS_FLOW);
  if (op->flags & OP_PHI)
    check_phi(checker, op);
  check_dominance(checker, op);
  check_block_structure(checker, op);
  if (language->check_flow && has_own_rules(op))
    language->check_flow(checker, op);
  add_hints(checker, op);
}

static void note_findings(Fragment *fragment) {
  fragment->state &= ~(FRAGMENT_HINTED | FRAGMENT_TROUBLED);
  VEC_EACH (finding, &fragment->findings)
    fragment->state |=
        finding->kind->severity == SEVERITY_HINT ? FRAGMENT_HINTED : FRAGMENT_TROUBLED;
}

static void check_fragment(void *context, size_t item, unsigned worker) {
  Checker *checker = (Checker *)context + worker;
  Fragment *fragment = checker->analysis->queue.items[item];
  drop_outdated_findings(fragment);
  EACH_OP_IN (op, fragment, fragment->queued) {
    if (op->state & NEEDS_RULES && op_region(op))
      run_rules(checker, op);
    if (op->state & NEEDS_FLOW && op_region(op))
      run_flow(checker, op);
  }
  fragment->queued = 0;
  note_findings(fragment);
}

static void list_fragment(Analysis *analysis, const Fragment *fragment) {
  analysis->troubled.data[fragment->segment->index] = !!(fragment->state & FRAGMENT_TROUBLED);
  analysis->hinted.data[fragment->segment->index] = !!(fragment->state & FRAGMENT_HINTED);
}

static void renew_lists(Analysis *analysis) {
  const Segments *segments = &analysis->outline.segments;
  if (!analysis->troubled.size) {
    buffer_extend(&analysis->troubled, segments->count);
    buffer_extend(&analysis->hinted, segments->count);
    VEC_EACH (segment, segments)
      list_fragment(analysis, segment_fragment(*segment));
  }
}

Fragment *next_listed(const Analysis *analysis, const Buffer *list, const Fragment *previous) {
  size_t start = previous ? previous->segment->index + 1 : 0;
  const char *found = memchr(list->data + start, 1, list->size - start);
  return found ? segment_fragment(analysis->outline.segments.items[found - list->data]) : NULL;
}

// A related place is kept as a span of a fragment, which an edit there replaces.
static void queue_stale_notes(Analysis *analysis) {
  for (Fragment *fragment = NULL;
       (fragment = next_listed(analysis, &analysis->troubled, fragment));)
    VEC_EACH (finding, &fragment->findings)
      if (finding->note && !map_find(&analysis->fragment_by_id, finding->note_fragment))
        queue_op(analysis, &fragment->ops[finding->op], NEEDS_CHECKING);
}

void checker_free(Checker *checker) {
  checker->analysis->counters.ops_checked += checker->ops_checked;
  arena_free(&checker->strings);
  term_pool_free(&checker->terms);
}

void run_passes(Analysis *analysis) {
  Checker checkers[PARALLEL_MOST_WORKERS];
  for (unsigned worker = 0; worker < PARALLEL_MOST_WORKERS; worker++)
    checkers[worker] = (Checker){.analysis = analysis, .worker = worker};
  renew_lists(analysis);
  queue_stale_notes(analysis);
  VEC_EACH (fragment, &analysis->queue)
    prepare_resolvers((*fragment)->root);
  parallel_for(analysis->queue.count, FRAGMENTS_PER_THREAD, check_fragment, checkers);
  VEC_EACH (fragment, &analysis->queue)
    list_fragment(analysis, *fragment);
  analysis->queue.count = 0;
  EACH (checker, checkers, PARALLEL_MOST_WORKERS)
    checker_free(checker);
}
