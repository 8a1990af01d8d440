// Finds the check lines that a function has, to put new ones in their place.
#pragma once

#include "features/lit/generate.h"

typedef struct {
  Analysis *analysis;
  Span span;  // of the whole function
  Str name;   // without `@` and quotes
  Span reach; // where its label may be: in its module, or anywhere if no other has its name
  uint32_t body_start; // after the opening delimiter
  bool wants_checks_inside;
} CheckedFunction;

// Fills an empty `out` with edits that remove the function's checks of the marked prefixes, and one
// that inserts nothing yet, at the start of a line. Returns NULL, or why it refuses.
const char *clear_old_checks(const LitTest *test, const CheckedFunction *function,
                             const bool *is_replaced, Arena *arena, GeneratedChecks *out);
