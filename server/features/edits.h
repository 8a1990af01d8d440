// Changes to a document's text, as the editing features propose them.
#pragma once

#include "analysis/lookup.h"

// Sorts the edits, and drops those that lie inside another.
void edits_settle(Edits *edits);
// Removes an operation, with its line if nothing else is on that.
Edit edit_removing(const Text *text, const Op *op);
// The part of a written name that follows its sigil, if it has one.
Span stem_of(Analysis *analysis, NameKind kind, Span name);
// A copy of a part of the document, which is cut off behind `limit` bytes.
Str text_in_arena(const Text *text, Span span, uint32_t limit, Arena *arena);
