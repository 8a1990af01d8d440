// The cursor of grammar/common/piece.h over memory. Include a grammar's pieces.h after this.
#pragma once

#include "syntax/syntax.h"

typedef MemoryCursor Cursor;

// The first of a, b, CR and LF, or `end`. For long runs.
const char *find_stop(const char *at, const char *end, int a, int b);

static inline int cursor_peek(Cursor *cursor) {
  if (cursor->at == cursor->end)
    return CURSOR_END;
  unsigned char c = (unsigned char)*cursor->at;
  return c < CURSOR_OTHER ? c : CURSOR_OTHER;
}

static inline void cursor_next(Cursor *cursor) {
  if (__builtin_expect(cursor->at != cursor->end, 1))
    cursor->at++;
}

static inline void cursor_skip_to(Cursor *cursor, int a, int b) {
  enum { SHORT_RUN = 48 };
  const char *at = cursor->at;
  for (int i = 0; i < SHORT_RUN; i++, at++) {
    if (at == cursor->end || *at == a || *at == b || is_line_break(*at)) {
      cursor->at = at;
      return;
    }
  }
  cursor->at = find_stop(at, cursor->end, a, b);
}

static inline void cursor_begin(Cursor *cursor) {
  cursor->begin = cursor->at;
}

static inline void cursor_mark(Cursor *cursor) {
  cursor->mark = cursor->at;
}
