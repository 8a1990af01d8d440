// The snapshots of a pass log, and which of them show no change.
#pragma once

#include "analysis/analysis.h"

#define NO_SNAPSHOT UINT32_MAX

typedef struct {
  const Region *root;
  const char *title;
  Span title_span;
  Span body;  // the IR
  Span whole; // with the header
  // Set by compare_snapshots.
  uint32_t previous; // the last one that shows the same code, or NO_SNAPSHOT
  bool unchanged;
} Snapshot;

typedef VEC(Snapshot) Snapshots;

// Fills an empty list. The titles are in `arena`.
void find_snapshots(Analysis *analysis, Arena *arena, Snapshots *out);
// Reads all of their text.
void compare_snapshots(Analysis *analysis, Snapshots *snapshots);
