// Writes the check lines of one function from what the test's tools have printed.
#pragma once

#include "features/edits.h"
#include "workspace/test_document.h"

// The function at `offset`, or the one that the comments there stand before; or NULL.
const Op *function_to_check(Document *document, uint32_t offset);

// Whether checks at `offset` would be held to the output that a call reads.
static inline bool call_checks_output_at(const FileCheckCall *call, uint32_t offset) {
  return call->run && !call->command->negated && span_touches(call->checked, offset);
}

// Calls that share a prefix have their checks written together, and all others are left alone.
// This gives each call of the test the first call of its group. The array is in `arena`.
const uint32_t *group_calls(const LitTest *test, Arena *arena);

typedef struct {
  uint32_t call; // in LitTest.calls
  Str text;
} CallOutput;

typedef struct {
  Edits edits;         // in the order of the text; the caller frees the list
  uint32_t insertion;  // the one that holds the new lines
  bool lacks_function; // no output has it
  bool has_earlier_namesake;
} GeneratedChecks;

// `outputs` are those of one group. Returns NULL, or why it refuses. Strings are in `arena`.
const char *generate_checks(Document *document, const Op *function, const CallOutput *outputs,
                            uint32_t count, Arena *arena, GeneratedChecks *out);
