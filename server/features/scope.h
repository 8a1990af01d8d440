// The names that may be written at a place.
#pragma once

#include "analysis/lookup.h"

typedef struct {
  uint32_t offset;
  Located located;
  // The statement that is being written: the one at the cursor, or before it on its line, or NULL.
  const Op *statement;
} Cursor;

Cursor cursor_at(Analysis *analysis, uint32_t offset);

typedef struct {
  bool (*accepts)(void *context, const Def *def);
  void *context;
  uint32_t limit; // on `found`
  VEC(const Def *) found;
} NameSearch;

// Appends the definitions that it accepts, nearest first. Values must dominate the cursor, or in an
// entry of a phi the end of that entry's block.
void search_names(Analysis *analysis, const Cursor *cursor, NameKind kind, NameSearch *search);
