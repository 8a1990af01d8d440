// The snapshots of a pass log, and which of them show no change.
#pragma once

#include "logs/log.h"

typedef struct {
  const Region *root;
  const char *title;
  Span title_span;
  Span body;  // the IR, from the start of its first line
  Span whole; // with the header
  // Set by compare_snapshots.
  uint32_t previous;  // the last one that shows the same code, or NO_SNAPSHOT
  Span previous_code; // in that one: the function, if this shows only one, or else the body
  Verdict verdict;
} Snapshot;

typedef VEC(Snapshot) Snapshots;

// Fills an empty list. The titles are in `arena`.
void find_snapshots(Analysis *analysis, Arena *arena, Snapshots *out);
// Reads all of their text.
void compare_snapshots(Analysis *analysis, Snapshots *snapshots);
