// A document's bytes and line index. It is kept in chunks, so an edit moves only its own chunk.
// LF, CRLF and a lone CR end a line. The bytes need not be valid UTF-8.
#pragma once

#include "base/buffer.h"

typedef struct Text Text;

typedef enum { ENCODING_UTF16, ENCODING_UTF8 } Encoding;

// Both count from 0.
typedef struct {
  uint32_t line, character;
} Position;

typedef struct {
  Position start, end;
} Range;

Text *text_new(Str content);
// The same without a copy: it takes `memory`, which is from malloc and holds `content`.
Text *text_adopt(char *memory, Str content);
void text_free(Text *text);

// A text may be a part of a file, and then has the file's offsets and lines. What lies before its
// origin reads as empty lines, and cannot be changed.
typedef struct {
  uint32_t offset, line;
} TextOrigin;

TextOrigin text_origin(const Text *text);
void text_move(Text *text, TextOrigin origin);

// The offset of its end.
uint32_t text_size(const Text *text);
void text_replace(Text *text, Span span, Str replacement);
// Appends the bytes of `span` to `out`.
void text_copy(const Text *text, Span span, Buffer *out);
// All of the text, if it still lies in one piece in the memory that it adopted. Otherwise `data` is
// NULL.
Str text_contiguous(const Text *text);
// The byte at `offset`, or 0 past the end.
char text_byte(const Text *text, uint32_t offset);
// Narrows a replacement to the part that differs from what is there.
void text_narrow(const Text *text, Span *span, Str *replacement);

// An empty text has one line, and a last line break starts another.
uint32_t text_line_count(const Text *text);
uint32_t text_line_of(const Text *text, uint32_t offset);
// Without the line break. A line past the end is the empty span at the end.
Span text_line(const Text *text, uint32_t line);

Position text_position(const Text *text, uint32_t offset, Encoding encoding);
// The positions of both ends.
Range text_range(const Text *text, Span span, Encoding encoding);

// Remembers a place, so that many positions on one line cost no more than the line. A zeroed one is
// new. It holds until the text changes.
typedef struct {
  Span line;
  uint32_t offset;
  Position position;
} TextWalk;

// The same as text_position, for an offset between characters.
Position text_walk_to(const Text *text, TextWalk *walk, uint32_t offset, Encoding encoding);

// A position past the end of its line or of the text means that end.
uint32_t text_offset(const Text *text, Position position, Encoding encoding);
