// Notes that editors show inside the text.
#pragma once

#include "analysis/analysis.h"
#include "workspace/settings.h"

typedef struct {
  Span place; // empty
  const char *label;
  bool is_type; // else it is about a block
} InlayHint;

typedef VEC(InlayHint) InlayHints;

// Fills an empty list with the hints in `span`, in the order of the text. Labels are in `arena`.
void find_inlay_hints(Analysis *analysis, Span span, InlayHintSettings wanted, Arena *arena,
                      InlayHints *out);
