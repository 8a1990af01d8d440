// Quick fixes for diagnostics.
#pragma once

#include "features/edits.h"
#include "features/trial.h"

typedef struct {
  const char *title;
  Edits edits;      // none if the title says why it is refused
  Problem problem;  // that it fixes; its kind is NULL for a refactoring
  bool is_fallback; // it is offered only if no other fix for its problem is
  bool needs_no_trial;
} Fix;

typedef VEC(Fix) Fixes;

// Appends the fixes for the diagnostics on the lines of `span`, the likeliest first. Each is tried
// on the document, which is left as it was, though with another model. Strings are in `arena`.
void find_fixes(Document *document, Span span, Arena *arena, Fixes *out);
// Appends the action that renumbers the function at `offset`, unless that changes nothing or is in
// the list already.
void find_renumbering(const Document *document, uint32_t offset, Arena *arena, Fixes *out);
void fixes_free(Fixes *fixes);
