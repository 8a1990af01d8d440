// The texts before and after a pass, as small documents of their own.
#pragma once

#include "logs/comparison.h"

// Both texts start with the snapshot's header, so they are read as logs, which may lack names.
enum { VIEW_HEADER_LINES = 1 };

typedef struct {
  Buffer before, after;
  Comparison comparison;
} View;

// Fills a zeroed view. `function` narrows it to that one, unless it is 0.
void view_pass(const PassLog *log, uint32_t index, LogName function, bool ignore_numbers,
               View *view);
// Appends only the text after the pass, with all that the snapshot shows.
void write_snapshot(LogReader *reader, uint32_t index, Buffer *out, Listing *listing);
void view_free(View *view);

static inline const Listing *view_listing(const View *view, Side side) {
  return side == SIDE_BEFORE ? &view->comparison.before.listing : &view->comparison.after.listing;
}

// The line of `after` at which the code first differs.
uint32_t view_first_change(const View *view);
// The hunks of a unified diff.
void write_unified_diff(Str before, Str after, Buffer *out);
