// Tries edits on a document, to see what they do to its diagnostics, and takes them back.
#pragma once

#include "workspace/document.h"

// A diagnostic, in a form that outlasts updates.
typedef struct {
  const DiagnosticKind *kind;
  uint32_t start;
} Problem;

static inline bool problems_equal(Problem a, Problem b) {
  return a.kind == b.kind && a.start == b.start;
}

typedef struct {
  Document *document;
  VEC(Problem) problems; // the errors and warnings before any trial, in the order of the text
  uint32_t horizon;      // problems beyond it were too many to be reported
  uint64_t work_before;
  Diagnostics after;
} Trials;

// From here to trials_finish, pointers into the model and the document's diagnostics are stale.
Trials trials_start(Document *document);
// Whether `target` goes with the edits, which must be settled, and no error or warning comes.
bool trial_mends(Trials *trials, const Edits *edits, Problem target);
// Whether the trials have done as much work as a request may, which only large functions reach.
bool trials_are_spent(const Trials *trials);
void trials_finish(Trials *trials);
