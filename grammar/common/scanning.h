// The steps that every pieces.h takes. Include a cursor first.
#pragma once

#include "piece.h"

// Passes as much of `text` as matches, and says whether that was all of it.
static inline bool take(Cursor *cursor, const char *text) {
  for (; *text && cursor_peek(cursor) == *text; text++)
    cursor_next(cursor);
  return !*text;
}

static inline int skip_blanks(Cursor *cursor) {
  while (is_blank(cursor_peek(cursor)))
    cursor_next(cursor);
  return cursor_peek(cursor);
}

static inline bool at_line_end(Cursor *cursor) {
  return is_line_break(cursor_peek(cursor)) || cursor_peek(cursor) == CURSOR_END;
}

// Passes a terminal's colour code, as in `ESC[0m`. A coloured message leaves one at the start of
// the next line, which may be the header of a snapshot.
static inline bool skip_colour(Cursor *cursor) {
  if (!take(cursor, "\x1b"))
    return false;
  take(cursor, "[");
  while (is_digit(cursor_peek(cursor)) || cursor_peek(cursor) == ';')
    cursor_next(cursor);
  take(cursor, "m");
  return true;
}
