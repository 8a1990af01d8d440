// Pieces: where the statements and regions of a language begin and end.
//
// A piece is a whole statement, or the part of one that lies between its regions. It starts with
// the blanks and comments before it and ends before the line break or comment after it:
//
//     %r = scf.if %c -> i32 {      opens
//       scf.yield %a : i32         a whole statement
//     } else {                     closes and opens
//       scf.yield %b : i32
//     } {note = 1}                 closes
//
// Each grammar has a `src/pieces.h` with `static inline Piece scan_piece(Cursor *)`. The server
// compiles it over memory (server/syntax/memory_cursor.h), to cut a document into statements. The
// grammar's external scanner compiles the same rules over tree-sitter's lexer (lexer_cursor.h), so
// that a tree's statements end where the server's do. A cursor offers:
//
//     int  cursor_peek(c)           the next character, CURSOR_END, or CURSOR_OTHER beyond ASCII
//     void cursor_next(c)           over one ASCII character, or one or more bytes of another
//     void cursor_skip_to(c, a, b)  up to the next a, b, CR, LF or the end
//     void cursor_begin(c)          the piece's first significant character is next
//     void cursor_mark(c)           the piece ends here, unless it is marked again
//
// The rules for a scan_piece:
//  - It keeps no state between pieces and cannot go back. What it reads past its last mark is
//    lookahead.
//  - It marks at least one character, unless the cursor is at the end.
//  - It looks no further than into the second piece after its own.
//  - It finds the same piece when the text ends after that piece, as that of a segment does.
//  - No string or bracket makes it pass a line that surely starts a statement.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CURSOR_END = -1, CURSOR_OTHER = 0x80 };

typedef enum {
  PIECE_CODE,
  PIECE_BLANK,    // only blanks and comments, up to the end of the text
  PIECE_SPLIT,    // a marker after which an independent module starts
  PIECE_SNAPSHOT, // the header of a snapshot in a pass log
} PieceKind;

// The indent of a piece that starts in the middle of a line.
enum { INDENT_NONE = -1 };

typedef struct {
  PieceKind kind;
  bool closes, opens;
  // Used only to recover from unbalanced regions. It should be equal for the two ends of a region
  // and for siblings, labels included, and greater inside. A language may make it up.
  int32_t indent;
} Piece;

static inline bool is_line_break(int c) {
  return c == '\n' || c == '\r';
}

static inline bool is_blank(int c) {
  return c == ' ' || c == '\t';
}

static inline bool is_digit(int c) {
  return c >= '0' && c <= '9';
}

static inline bool is_letter(int c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
