// The search for the fixes of one diagnostic, and the parts that the fix_*.c files add to it.
#pragma once

#include "features/fixes.h"
#include "features/scope.h"

typedef struct {
  Analysis *analysis;
  const Language *language;
  const Text *text;
  const Diagnostic *diagnostic;
  Cursor cursor; // at the start of the diagnostic
  Arena *arena;
  Fixes *out;
} Fixer;

// Adds a fix with one edit.
void fixer_offer(Fixer *fixer, Edit edit, const char *title);
// Adds a fix that takes `edits`.
void fixer_offer_all(Fixer *fixer, Edits edits, const char *title);

// fix_name.c
void fix_undefined_name(Fixer *fixer);
// fix_type.c
void fix_stated_type(Fixer *fixer);
// fix_phi.c
void fix_missing_entries(Fixer *fixer);
void fix_trivial_phi(Fixer *fixer);
