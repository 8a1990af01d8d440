// A trial is an edit like any other, so it costs about as much as a keystroke. Its undoing is
// analysed together with the next trial.
#include "features/trial.h"

#include "verify/catalogue.h"

// Work is counted in checked operations.
enum { MOST_WORK = 50 * 1000, WORK_PER_SEGMENT = 200, WORK_PER_BLOCK = 2 };

static uint64_t work_done(const Document *document) {
  const Counters *counters = analysis_counters(document->analysis);
  return counters->ops_checked + WORK_PER_SEGMENT * counters->segments_lowered +
         WORK_PER_BLOCK * counters->graph_blocks;
}

static bool is_problem(const Diagnostic *diagnostic) {
  return diagnostic->severity <= SEVERITY_WARNING;
}

Trials trials_start(Document *document) {
  Trials trials = {.document = document, .horizon = UINT32_MAX, .work_before = work_done(document)};
  VEC_EACH (diagnostic, &document->diagnostics) {
    if (is_problem(diagnostic))
      vec_push(&trials.problems, (Problem){diagnostic->kind, diagnostic->span.start});
    else if (diagnostic->kind == DIAG_LIMIT)
      trials.horizon = diagnostic->span.start;
  }
  return trials;
}

// Not document_replace, since this is nothing that the user wrote.
static void replace(Document *document, Span span, Str replacement) {
  text_replace(document->text, span, replacement);
  analysis_note_edit(document->analysis, span, (uint32_t)replacement.size);
}

// Follows rising offsets through a list of edits.
typedef struct {
  const Edit *next, *end;
  int64_t shift;
} Follower;

// Where the text at `offset` may be afterwards: anywhere in what was written there.
static Span follow(Follower *follower, uint32_t offset) {
  for (; follower->next < follower->end && follower->next->span.end < offset; follower->next++)
    follower->shift += (int64_t)strlen(follower->next->text) - span_size(follower->next->span);
  const Edit *edit = follower->next;
  if (edit == follower->end || offset < edit->span.start)
    return (Span){offset + follower->shift, offset + follower->shift};
  uint32_t start = edit->span.start + follower->shift;
  return (Span){start, start + (uint32_t)strlen(edit->text)};
}

static Follower follower_of(const Edits *edits) {
  return (Follower){edits->items, edits->items + edits->count, 0};
}

typedef struct {
  const DiagnosticKind *kind; // NULL once it is accounted for
  Span place;
} Survivor;

static bool has_new_problem(const Trials *trials, const Edits *edits, Problem target) {
  VEC(Survivor) survivors = {0};
  Follower follower = follower_of(edits);
  VEC_EACH (problem, &trials->problems)
    if (!problems_equal(*problem, target))
      vec_push(&survivors, (Survivor){problem->kind, follow(&follower, problem->start)});
  follower = follower_of(edits);
  uint32_t horizon =
      trials->horizon == UINT32_MAX ? UINT32_MAX : follow(&follower, trials->horizon).start;

  bool is_new = false;
  uint32_t first = 0;
  VEC_EACH (diagnostic, &trials->after) {
    uint32_t start = diagnostic->span.start;
    if (is_new || !is_problem(diagnostic) || start >= horizon)
      continue;
    while (first < survivors.count && survivors.items[first].place.end < start)
      first++;
    is_new = true;
    for (uint32_t i = first; is_new && i < survivors.count; i++) {
      Survivor *survivor = &survivors.items[i];
      if (survivor->kind == diagnostic->kind && span_touches(survivor->place, start)) {
        survivor->kind = NULL;
        is_new = false;
      }
    }
  }
  vec_free(&survivors);
  return is_new;
}

// An error that a test expects is shown as a hint, and so is not among the problems.
static bool stays_expected(const Trials *trials, const Edits *edits, Problem target) {
  VEC_EACH (problem, &trials->problems)
    if (problems_equal(*problem, target))
      return false;
  Follower follower = follower_of(edits);
  Span place = follow(&follower, target.start);
  VEC_EACH (diagnostic, &trials->after)
    if (diagnostic->kind == target.kind && span_touches(place, diagnostic->span.start))
      return target.kind->severity != SEVERITY_HINT;
  return false;
}

bool trial_mends(Trials *trials, const Edits *edits, Problem target) {
  Document *document = trials->document;
  Buffer replaced = {0};
  VEC_EACH (edit, edits)
    text_copy(document->text, edit->span, &replaced);
  // From the last to the first and back again, each edit finds its own start where it was.
  for (uint32_t i = edits->count; i-- > 0;)
    replace(document, edits->items[i].span, str_of(edits->items[i].text));

  analysis_update(document->analysis, NULL);
  verify(document->analysis, document->policy, &trials->after);
  bool mends = !has_new_problem(trials, edits, target) && !stays_expected(trials, edits, target);

  Str rest = buffer_str(&replaced);
  VEC_EACH (edit, edits) {
    Span written = {edit->span.start, edit->span.start + (uint32_t)strlen(edit->text)};
    replace(document, written, (Str){rest.data, span_size(edit->span)});
    rest = str_from(rest, span_size(edit->span));
  }
  buffer_free(&replaced);
  return mends;
}

bool trials_are_spent(const Trials *trials) {
  return work_done(trials->document) - trials->work_before > MOST_WORK;
}

void trials_finish(Trials *trials) {
  document_update(trials->document, NULL);
  vec_free(&trials->problems);
  vec_free(&trials->after);
}
