// The cursor of piece.h over tree-sitter's lexer. Include the grammar's own tree_sitter/parser.h
// first.
#pragma once

#include "piece.h"

typedef TSLexer Cursor;

static inline int cursor_peek(Cursor *cursor) {
  int32_t c = cursor->lookahead;
  if (c > 0 && c < CURSOR_OTHER)
    return c;
  if (c == 0)
    return cursor->eof(cursor) ? CURSOR_END : 0;
  return CURSOR_OTHER;
}

static inline void cursor_next(Cursor *cursor) {
  cursor->advance(cursor, false);
}

static inline void cursor_skip_to(Cursor *cursor, int a, int b) {
  for (int c; (c = cursor_peek(cursor)) != a && c != b && c != CURSOR_END && !is_line_break(c);)
    cursor_next(cursor);
}

static inline void cursor_begin(Cursor *cursor) {
  (void)cursor;
}

static inline void cursor_mark(Cursor *cursor) {
  cursor->mark_end(cursor);
}

// The whole of an external scanner's `scan` function when IR_LSP_PIECES is defined.
static inline bool scan_piece_token(Cursor *cursor, const bool *valid, Piece (*scan)(Cursor *)) {
  if (cursor_peek(cursor) == CURSOR_END) {
    // A region that is never closed ends with the text.
    cursor->result_symbol = TOKEN_TAIL;
    return valid[TOKEN_TAIL];
  }
  Piece piece = scan(cursor);
  if (piece.closes && valid[TOKEN_TAIL])
    cursor->result_symbol = piece.opens ? TOKEN_MIDDLE : TOKEN_TAIL;
  else
    cursor->result_symbol = piece.opens ? TOKEN_HEAD : TOKEN_WHOLE;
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
