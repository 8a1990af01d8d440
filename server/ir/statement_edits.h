// Edits that add and remove whole statements, and keep the layout around them.
#pragma once

#include "ir/repair.h"
#include "text/text.h"

// The blanks that start the line of `offset`.
const char *indentation_at(const Text *text, uint32_t offset, Arena *arena);
// The place of an operation, with its decorations and the comment that ends its last line.
Span statement_place(const Text *text, const Op *op);

Edit edit_inserting_before(const Text *text, const Op *op, const char *statement, Arena *arena);
Edit edit_inserting_after(const Text *text, const Op *op, const char *statement, Arena *arena);
// Adds whole lines, with their indentation and without the last line break, at a region's end.
Edit edit_appending(const Text *text, const Region *region, const char *lines, Arena *arena);
// Removes a span, with its lines if nothing else is on them.
Edit edit_removing(const Text *text, Span span);
