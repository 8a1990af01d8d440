// Numbered names.
#pragma once

#include "features/edits.h"

// Whether the name under the cursor is a numbered one of a function.
bool is_on_numbered_name(Analysis *analysis, uint32_t offset);
// Appends the edits that number the function at `offset` from 0, in order and without gaps. Where a
// number is defined twice, a use goes with the last definition before it.
void renumber_function(Analysis *analysis, uint32_t offset, Arena *arena, Edits *out);

// In a REGION_NUMBERED, unwritten names follow from the numbers before them. This appends the edits
// that keep the uses of those right when `changed` gets the name `name`, or is removed if that is
// 0. It returns false if the numbers would no longer rise.
bool follow_implicit_numbers(Analysis *analysis, const Def *changed, Name name, Arena *arena,
                             Edits *out);
