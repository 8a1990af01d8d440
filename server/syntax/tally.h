// Counts what the limits on a document bound, while it is cut and before any of it is lowered.
#pragma once

#include "syntax/syntax.h"

typedef enum {
  WITHIN_LIMITS,
  TOO_MANY_STATEMENTS,
  TOO_MANY_DELIMITERS,
  TOO_MANY_MARKERS,
  TOO_MANY_WORDS,
  TOO_DEEP,
} Excess;

// Starts zeroed.
typedef struct {
  uint32_t pieces, delimiters, markers;
  uint32_t line_bytes, line_words;
} Tally;

// `lead` is where the first significant character of the piece's `text` is.
Excess tally_piece(Tally *tally, Piece shape, Str text, uint32_t lead);
