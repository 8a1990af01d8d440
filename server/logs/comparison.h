// Compares the text before a pass with the text after it, by structure and not by number.
#pragma once

#include "logs/structure.h"

// A zeroed one is new, and can be used again and again.
typedef struct {
  Structure before, after;
  Verdict verdict;
  bool values_moved; // some value has another number now
} Comparison;

// Compares the listings of the two structures, and sets the partners of rows and values.
void compare_listings(Comparison *comparison, LogFormat format);
// Whether a row of `before` has a partner that differs at most in its numbers.
bool row_is_kept(const Comparison *comparison, uint32_t row);
// Writes the text before in the numbers of the text after, line for line, so that a plain diff of
// the two shows no renumbering. A name with no partner starts with `old`.
void write_renumbered(const Comparison *comparison, LogFormat format, Buffer *out);
void comparison_free(Comparison *comparison);
