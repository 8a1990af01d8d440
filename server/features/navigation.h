// Where a name is defined and used.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  Span span;
  bool defines;
} Occurrence;

typedef VEC(Occurrence) Occurrences;

// These fill an empty list, in the order of the text.

// One definition, or every assignment in a function that is not in SSA form.
void find_definitions(Analysis *analysis, uint32_t offset, Occurrences *out);
// The definitions and the uses.
void find_occurrences(Analysis *analysis, uint32_t offset, Occurrences *out);
void find_occurrences_of(Analysis *analysis, const Binding *binding, Occurrences *out);
// The definition of the first named type in the type of the name at `offset`.
// Where another file declares what is at `offset`, such as an operation in its TableGen file.
// Returns the URI in `arena`, or NULL if there is no such place or the file is gone. `line` counts
// from 0.
const char *find_declaration(Analysis *analysis, uint32_t offset, Arena *arena, uint32_t *line);
void find_type_definition(Analysis *analysis, uint32_t offset, Occurrences *out);
