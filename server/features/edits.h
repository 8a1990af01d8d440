// Changes to a document's text, as the editing features propose them.
#pragma once

#include "analysis/lookup.h"

// Sorts the edits, joins insertions to what starts where they do, and drops the edits that lie
// inside another. Insertions at one offset keep their order.
void edits_settle(Edits *edits, Arena *arena);
// Makes the new text fit the document: it gets its line breaks, and a new name that would run into
// what follows, as `%k` would in place of the `%7` of `%7-2`, gets a blank.
void edits_fit(Edits *edits, const Text *text, Arena *arena);
// A part of the document after those of the settled edits that lie in it.
const char *edited_text(const Text *text, Span span, const Edits *edits, Arena *arena);
// The part of a written name that follows its sigil, if it has one.
Span stem_of(Analysis *analysis, NameKind kind, Span name);
// A copy of a part of the document, which is cut off behind `limit` bytes.
Str text_in_arena(const Text *text, Span span, uint32_t limit, Arena *arena);
