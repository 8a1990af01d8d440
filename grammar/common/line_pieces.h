// What the pieces.h of languages with one instruction a line share. Include a cursor first.
#pragma once

#include "scanning.h"

// Passes blanks and line breaks, and returns the indent of what follows.
static inline int32_t skip_space(Cursor *cursor) {
  int32_t indent = 0;
  for (int c; is_blank(c = cursor_peek(cursor)) || is_line_break(c); cursor_next(cursor))
    indent = is_blank(c) ? indent + 1 : 0;
  return indent;
}

static inline void mark_line_end(Cursor *cursor) {
  cursor_skip_to(cursor, '\n', '\n');
  cursor_mark(cursor);
}

// A run of letters, digits and underscores. Keywords are short, so only its start is kept.
typedef struct {
  char start[16];
  unsigned size;
} Word;

static inline Word read_word(Cursor *cursor) {
  Word word = {{0}, 0};
  for (int c; is_letter(c = cursor_peek(cursor)) || is_digit(c) || c == '_'; cursor_next(cursor))
    if (word.size++ < sizeof word.start)
      word.start[word.size - 1] = (char)c;
  return word;
}

static inline bool word_is(const Word *word, const char *keyword) {
  unsigned size = 0;
  while (keyword[size] && size < sizeof word->start && keyword[size] == word->start[size])
    size++;
  return !keyword[size] && size == word->size;
}
