// The place in a source program of each operation of a document, for the way from there to the IR.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  Span span;               // of the operation, up to its first region
  SourceLocation location; // with its callers
} SourceEntry;

// A zeroed one is not built. It holds until the document changes.
typedef struct {
  bool built;
  VEC(SourceEntry) entries; // in the order of the text
  Arena arena;
} SourceIndex;

// Does nothing if it is built.
void source_index_build(SourceIndex *index, Analysis *analysis);
void source_index_clear(SourceIndex *index);

// Where one operation came from, with its callers. False if that is not known.
bool source_of_op(Analysis *analysis, const Op *op, Arena *arena, SourceEntry *entry);
