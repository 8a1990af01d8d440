// The cursor of piece.h over tree-sitter's lexer. Include the grammar's own tree_sitter/parser.h
// first.
#pragma once

#include "piece.h"

typedef struct {
  TSLexer *lexer;
  // White space that the lexer has skipped, and that the cursor reads before the lexer's text.
  const char *replayed;
  bool looks_ahead; // cursor_mark then leaves the token's end where it is
} Cursor;

static inline Cursor cursor_over(TSLexer *lexer) {
  return (Cursor){lexer, "", false};
}

static inline int cursor_peek(Cursor *cursor) {
  if (*cursor->replayed)
    return *cursor->replayed;
  int32_t c = cursor->lexer->lookahead;
  if (c > 0 && c < CURSOR_OTHER)
    return c;
  if (c == 0)
    return cursor->lexer->eof(cursor->lexer) ? CURSOR_END : 0;
  return CURSOR_OTHER;
}

static inline void cursor_next(Cursor *cursor) {
  if (*cursor->replayed)
    cursor->replayed++;
  else
    cursor->lexer->advance(cursor->lexer, false);
}

static inline void cursor_skip_to(Cursor *cursor, int a, int b) {
  for (int c; (c = cursor_peek(cursor)) != a && c != b && c != CURSOR_END && !is_line_break(c);)
    cursor_next(cursor);
}

static inline void cursor_begin(Cursor *cursor) {
  (void)cursor;
}

static inline void cursor_mark(Cursor *cursor) {
  if (!cursor->looks_ahead)
    cursor->lexer->mark_end(cursor->lexer);
}

// Skips the white space before a token. Returns all of it that matters to a pieces.h: nothing if
// the token is on the same line, or else a line break, and a blank if the token is indented.
static inline const char *skip_to_token(Cursor *cursor) {
  enum { BYTE_ORDER_MARK = 0xFEFF };
  const char *gap = "";
  for (;; cursor->lexer->advance(cursor->lexer, true)) {
    int c = cursor_peek(cursor);
    if (is_line_break(c))
      gap = "\n";
    else if (is_blank(c))
      gap = *gap ? "\n " : "";
    else if (cursor->lexer->lookahead != BYTE_ORDER_MARK)
      return gap;
  }
}

// Lets the rules of a pieces.h read on from before `gap`, without moving the end of the token.
static inline void look_ahead_from(Cursor *cursor, const char *gap) {
  cursor->replayed = gap;
  cursor->looks_ahead = true;
}

// For a token whose node may take in what follows it. Tree-sitter parses a node again only if an
// edit touches what was read for it, so this reads up to the next token. Returns false.
static inline bool depend_on_next_token(Cursor *cursor) {
  cursor_next(cursor);
  while (is_blank(cursor_peek(cursor)) || is_line_break(cursor_peek(cursor)))
    cursor_next(cursor);
  return false;
}

static inline bool found(Cursor *cursor, int token) {
  cursor->lexer->result_symbol = (TSSymbol)token;
  return true;
}

// The functions, other than `scan`, of an external scanner that keeps no state.
// clang-format off
#define DEFINE_STATELESS_SCANNER(grammar) \
  void *tree_sitter_##grammar##_external_scanner_create(void) { return NULL; } \
  void tree_sitter_##grammar##_external_scanner_destroy(void *payload) { (void)payload; } \
  unsigned tree_sitter_##grammar##_external_scanner_serialize(void *payload, char *state) { \
    (void)payload, (void)state; \
    return 0; \
  } \
  void tree_sitter_##grammar##_external_scanner_deserialize(void *payload, const char *state, unsigned size) { \
    (void)payload, (void)state, (void)size; \
  }
// clang-format on
