// A summary of a text, to tell how like another it is. Indentation, the names of aliases and the
// numbers of values do not count, since they differ between a function alone and in its module.
#pragma once

#include "logs/listing.h"

typedef struct {
  uint64_t hash; // of all lines, in order
  Map lines;     // how often each shape of a line occurs
  Map words;     // a set
  uint32_t line_count;
} Sketch;

Sketch sketch_of(LogReader *reader, LogFormat format, Excerpts excerpts);
void sketch_free(Sketch *sketch);

// Both are in percent.
int lines_in_common(const Sketch *a, const Sketch *b);
int words_in_common(const Sketch *a, const Sketch *b);
