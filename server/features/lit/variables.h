// FileCheck's variables: where they are defined and used, and renaming them.
#pragma once

#include "features/edits.h"
#include "features/navigation.h"
#include "lit/test.h"

// Fills an empty list, in the order of the text. A -D option counts as a definition.
void variable_occurrences(const LitTest *test, const VariableMention *mention, Occurrences *out);
// The part of the name that can be changed.
Span variable_stem(const LitTest *test, Span name);
// Fills an empty list. Returns NULL, or why it refuses. Strings are static or in `arena`.
const char *variable_rename(const LitTest *test, const VariableMention *mention, Str name,
                            Arena *arena, Edits *out);
