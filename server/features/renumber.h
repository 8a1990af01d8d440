// Numbered names.
#pragma once

#include "features/edits.h"
#include "workspace/document.h"

// Whether the name under the cursor is a numbered one of a function.
bool is_on_numbered_name(Analysis *analysis, uint32_t offset);
// Appends the edits that number the function at `offset` from 0, in order and without gaps. Where a
// number is defined twice, each use goes with the definition that it means: see meaning.h. Returns
// why it refuses, or NULL.
const char *renumber_function(const Document *document, uint32_t offset, Arena *arena, Edits *out);

// What an edit does to the definitions of a region.
typedef struct {
  Map dropped;            // those that go or get a name, by address
  const Op *const *moved; // these go above `before`, in this order
  uint32_t moved_count;
  const Op *before;
} Reordering;

// In a REGION_NUMBERED, numbers must rise, and unwritten ones follow from those before them. This
// appends the edits that keep that so. They refer to the text as it is now.
void follow_numbers(Analysis *analysis, const Region *region, const Reordering *reordering,
                    Arena *arena, Edits *out);
// The same for one definition that is dropped.
void follow_implicit_numbers(Analysis *analysis, const Def *unnumbered, Arena *arena, Edits *out);
