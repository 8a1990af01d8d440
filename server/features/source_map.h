// From IR to the lines of the source program that it came from, and back.
#pragma once

#include "features/source_files.h"
#include "workspace/source_index.h"

typedef struct {
  Span span; // of the IR
  const SourceFile *file;
  uint32_t line, column; // from 1; the column is 0 if it is not known
  uint32_t depth;        // 0 for the place itself, 1 for the call that it was inlined at, and so on
} SourceMatch;

typedef VEC(SourceMatch) SourceMatches;

// Appends the place of the operation at `offset`, and then the calls that it was inlined at.
void find_sources_at(Analysis *analysis, uint32_t offset, SourceFiles *files, SourceMatches *out);
// Appends up to LIMIT_LISTED operations that came from a line of the file at `path`, or from what
// was inlined there, in the order of the text.
void find_ir_from(const SourceIndex *index, const char *path, uint32_t line, SourceFiles *files,
                  SourceMatches *out);
