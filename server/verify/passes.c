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

static void run_rules(void *context, size_t item, unsigned worker) {
  Checker *checker = (Checker *)context + worker;
  const Language *language = checker->analysis->language;
  Fragment *fragment = checker->analysis->queue.items[item];
  drop_outdated_findings(fragment);
  EACH (op, fragment->ops, fragment->op_count) {
    if (!(op->state & NEEDS_RULES) || !op_region(op))
      continue;
    begin_op(checker, op, PASS_RULES);
    checker->ops_checked++;
    check_names(checker, op);
    check_successor_arguments(checker, op);
    if (language->check && has_own_rules(op))
      language->check(checker, op);
  }
}

static void run_flow(Checker *checker, Fragment *fragment) {
  const Language *language = checker->analysis->language;
  EACH (op, fragment->ops, fragment->op_count) {
    if (!(op->state & NEEDS_FLOW) || !op_region(op))
      continue;
    begin_op(checker, op, PASS_FLOW);
    if (op->flags & OP_PHI)
      check_phi(checker, op);
    check_dominance(checker, op);
    check_block_structure(checker, op);
    if (language->check_flow && has_own_rules(op))
      language->check_flow(checker, op);
    add_hints(checker, op);
  }
}

static void set_listed(Map *list, Fragment *fragment, bool listed) {
  if (listed)
    map_insert(list, fragment->id)->pointer = fragment;
  else
    map_remove(list, fragment->id);
}

static void list_by_findings(Analysis *analysis, Fragment *fragment) {
  uint32_t hints = 0;
  VEC_EACH (finding, &fragment->findings)
    hints += finding->kind->severity == SEVERITY_HINT;
  set_listed(&analysis->hinted, fragment, hints > 0);
  set_listed(&analysis->troubled, fragment, hints < fragment->findings.count);
}

// A related place is kept as a span of a fragment, which an edit there replaces.
static void queue_stale_notes(Analysis *analysis) {
  EACH (slot, analysis->troubled.slots, analysis->troubled.capacity) {
    Fragment *fragment = slot->pointer;
    if (!slot->key)
      continue;
    VEC_EACH (finding, &fragment->findings)
      if (finding->note && !map_find(&analysis->fragment_by_id, finding->note_fragment))
        queue_op(analysis, &fragment->ops[finding->op], NEEDS_CHECKING);
  }
}

void run_passes(Analysis *analysis) {
  Checker checkers[PARALLEL_MOST_WORKERS];
  for (unsigned worker = 0; worker < PARALLEL_MOST_WORKERS; worker++)
    checkers[worker] = (Checker){.analysis = analysis, .worker = worker};
  queue_stale_notes(analysis);
  VEC_EACH (fragment, &analysis->queue)
    prepare_resolvers((*fragment)->root);
  // The flow pass builds graphs as it needs them, and so stays on one thread.
  parallel_for(analysis->queue.count, FRAGMENTS_PER_THREAD, run_rules, checkers);
  VEC_EACH (fragment, &analysis->queue) {
    run_flow(checkers, *fragment);
    list_by_findings(analysis, *fragment);
    (*fragment)->state &= ~FRAGMENT_QUEUED;
  }
  analysis->queue.count = 0;
  EACH (checker, checkers, PARALLEL_MOST_WORKERS) {
    analysis->counters.ops_checked += checker->ops_checked;
    arena_free(&checker->strings);
    term_pool_free(&checker->terms);
  }
}
