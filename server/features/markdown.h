// Writes Markdown in which the user's text stays text.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// All of these keep to one line: line breaks and other control characters become spaces.
void markdown_text(Buffer *out, Str text);
void markdown_code(Buffer *out, Str code);
// Ends a link whose `[` and text are written. `line` counts from 1; 0 leaves it out.
void markdown_link_end(Buffer *out, const char *uri, uint32_t line);

// Start a line of the present paragraph, or another paragraph, unless one has just started.
void markdown_line(Buffer *out);
void markdown_paragraph(Buffer *out);
// A paragraph of its own.
void markdown_code_block(Buffer *out, const char *language, Str code);

// What Markdown says without its fences, escapes and links, for a client that shows none.
const char *markdown_as_plain(Str markdown, Arena *arena);
