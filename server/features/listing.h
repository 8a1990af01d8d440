// Statements as the lines that a graph shows in its nodes: coloured, and with their errors.
#pragma once

#include "features/semantic_tokens.h"
#include "verify/verify.h"

typedef struct {
  Span span;         // without the indentation, and cut short if the line is very long
  uint32_t indent;   // in bytes, from the statement's first line
  const char *error; // the first on the line, or NULL
} ListedLine;

typedef struct {
  VEC(ListedLine) lines;
  uint32_t omitted; // how many more lines there are
} Listing;

// The line at `offset`, from its first token on.
ListedLine list_line(Analysis *analysis, const Diagnostics *diagnostics, uint32_t offset);
// Up to `limit` lines of a block, without its label and debug lines. The caller frees them.
Listing list_block(Analysis *analysis, const Diagnostics *diagnostics, const Region *region,
                   uint32_t block, uint32_t limit);
// The message of the first error that starts in `span`, or NULL.
const char *first_error_in(const Diagnostics *diagnostics, Span span);
