// Quick fixes for diagnostics.
#pragma once

#include "features/edits.h"
#include "verify/verify.h"

typedef struct {
  const char *title;
  Edits edits;
  const Diagnostic *diagnostic; // that it fixes, or NULL
} Fix;

typedef VEC(Fix) Fixes;

// Appends the fixes for one diagnostic, the likeliest first. Strings are static or in `arena`.
void find_fixes(Analysis *analysis, const Diagnostic *diagnostic, Arena *arena, Fixes *out);
// Appends the action that renumbers the function at `offset`, unless that changes nothing or is in
// the list already.
void find_renumbering(Analysis *analysis, uint32_t offset, Arena *arena, Fixes *out);
void fixes_free(Fixes *fixes);
