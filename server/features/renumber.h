// Numbered names.
#pragma once

#include "features/edits.h"

// Whether the name under the cursor is a numbered one of a function.
bool is_on_numbered_name(Analysis *analysis, uint32_t offset);
// Appends the edits that number the function at `offset` from 0, in order and without gaps. Where a
// number is defined twice, a use goes with the last definition before it.
void renumber_function(Analysis *analysis, uint32_t offset, Arena *arena, Edits *out);

// In a REGION_NUMBERED, unwritten names follow from the numbers before them. This appends the edits
// that keep the uses of those right when a definition is given a name or is removed.
void follow_implicit_numbers(Analysis *analysis, const Def *unnumbered, Arena *arena, Edits *out);
