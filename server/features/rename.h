// Renaming a value, a block, a symbol or an alias.
#pragma once

#include "features/edits.h"

// Both return NULL, or why they refuse. All strings are static or in `arena`.

// Finds the part of the name at `offset` that can be changed.
const char *rename_prepare(Analysis *analysis, uint32_t offset, Span *stem);
// Fills an empty list. The new name may be given with or without its sigil.
const char *rename_at(Analysis *analysis, uint32_t offset, Str name, Arena *arena, Edits *out);
