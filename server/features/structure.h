// The nesting of the text, for folding and for widening a selection.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  Span lines; // the first line, which stays visible, and the last that is hidden
  uint32_t depth;
  bool is_comment;
} Fold;

typedef VEC(Fold) Folds;
typedef VEC(Span) Enclosures;

// Fills an empty list, in the order of the text. Above `limit` the most deeply nested are dropped.
void find_folds(Analysis *analysis, uint32_t limit, Folds *out);
// The last step of that: drops what is above the limit, and sorts the rest.
void folds_settle(Folds *folds, uint32_t limit);
// Fills an empty list with ever larger spans around `offset`. There is at least one.
void find_enclosures(Analysis *analysis, uint32_t offset, Enclosures *out);
