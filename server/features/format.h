// Lays text out as the language's own printer does. Only blanks and tabs change: no line break is
// added or removed, so whatever refers to a line by its number still does.
#pragma once

#include "workspace/document.h"

typedef struct {
  Span span;            // the lines that it touches are formatted
  bool trims_line_ends; // also the single blank that some printers leave there
} FormatOptions;

// Each of these fills an empty list with edits in the order of the text. Their text is in `arena`.
// Of a lit test, only the parts that are IR are formatted, each in its own language.
void format_lines(Document *document, FormatOptions options, Arena *arena, Edits *out);
// After a line break was typed before `offset`: formats the line that it ended, and indents the
// new.
void format_new_line(Analysis *analysis, uint32_t offset, Arena *arena, Edits *out);
