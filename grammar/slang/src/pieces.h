// Where the statements and bodies of Slang IR begin and end: see common/piece.h. Include a cursor
// first.
//
// The printer indents the header of nested code twice, and its labels and closing brace not at all.
// Those take their indent from the line that follows.
#pragma once

#include "../../common/line_pieces.h"

typedef struct {
  int last;      // character that is not blank
  bool has_name; // a `%` outside strings
  bool embeds;   // the disassembly of another IR may follow
} Line;

static inline void skip_string(Cursor *cursor) {
  do {
    cursor_next(cursor);
    cursor_skip_to(cursor, '"', '\\');
  } while (take(cursor, "\\") && !at_line_end(cursor));
  take(cursor, "\"");
}

// Marks the end of the line, of which `first` has been passed.
static inline Line finish_line(Cursor *cursor, const Word *first) {
  Line line = {' ', false, first->size > sizeof first->start && first->start[0] == 'E'};
  while (!at_line_end(cursor)) {
    int c = cursor_peek(cursor);
    line.last = is_blank(c) ? line.last : c;
    line.has_name |= c == '%';
    if (c == '"')
      skip_string(cursor);
    else if (c == 'E')
      line.embeds |= take(cursor, "EmbeddedDownstreamIR(");
    else
      cursor_next(cursor);
  }
  cursor_mark(cursor);
  return line;
}

// Takes lines up to one that starts with `###`, or up to and with one that starts with `closer`.
static inline void take_foreign_lines(Cursor *cursor, int closer) {
  for (;;) {
    skip_space(cursor);
    int c = cursor_peek(cursor);
    if (c == CURSOR_END || take(cursor, "###"))
      return;
    mark_line_end(cursor);
    if (c == closer)
      return;
  }
}

static inline int32_t true_indent(const Word *first, int32_t indent) {
  bool is_code = word_is(first, "func") || word_is(first, "generic") ||
                 word_is(first, "global_var") || word_is(first, "Expand");
  return is_code ? (indent + 1) / 2 : indent;
}

static inline int32_t next_indent(Cursor *cursor) {
  int32_t indent = skip_space(cursor);
  Word first = read_word(cursor);
  return true_indent(&first, indent);
}

// Behind a `{`: passes the rest of a debug id such as `{12}`.
static inline bool skip_debug_id(Cursor *cursor) {
  if (!is_digit(cursor_peek(cursor)))
    return false;
  read_word(cursor);
  take(cursor, "}");
  skip_blanks(cursor);
  return true;
}

// A label goes on over the lines of its parameters. Returns its indent.
static inline int32_t scan_label(Cursor *cursor, Word first) {
  for (int last; (last = finish_line(cursor, &first).last) != ':';) {
    int32_t indent = skip_space(cursor);
    if (take(cursor, "{") && !skip_debug_id(cursor))
      return 1;
    int c = cursor_peek(cursor);
    first = read_word(cursor);
    // Where a parameter is due, a line that is no sure statement is a misspelt one.
    bool is_due = (last == '(' || last == ',' || last == ']') && indent > 1 && is_letter(c) &&
                  !word_is(&first, "let");
    if (c != '[' && c != ')' && !word_is(&first, "param") && !is_due)
      return indent ? indent : 1;
  }
  int32_t indent = next_indent(cursor);
  return indent ? indent : 1;
}

// Returns whether a body opens.
static inline bool scan_instruction(Cursor *cursor, const Word *first) {
  Line line = finish_line(cursor, first);
  if (line.embeds && line.last == ',') {
    take_foreign_lines(cursor, ')');
    return false;
  }
  // Without a name it may be a line of source code in a compiler's warning.
  if (line.last == '{')
    return line.has_name || word_is(first, "SPIRVAsm");
  skip_space(cursor);
  if (!take(cursor, "{") || is_digit(cursor_peek(cursor)))
    return false;
  cursor_mark(cursor);
  return true;
}

// Behind `###`. Alone it ends a snapshot, and all up to the next one is the compiler's messages.
static inline PieceKind scan_marker(Cursor *cursor) {
  skip_blanks(cursor);
  bool titled = !at_line_end(cursor);
  mark_line_end(cursor);
  if (!titled)
    take_foreign_lines(cursor, CURSOR_END);
  return titled ? PIECE_SNAPSHOT : PIECE_CODE;
}

static inline Piece scan_piece(Cursor *cursor) {
  Piece piece = {PIECE_CODE, false, false, skip_space(cursor)};
  cursor_begin(cursor);
  if (cursor_peek(cursor) == CURSOR_END) {
    cursor_mark(cursor);
    piece.kind = PIECE_BLANK;
  } else if (take(cursor, "}")) {
    mark_line_end(cursor);
    piece.closes = true;
    piece.indent = piece.indent ? piece.indent : next_indent(cursor);
  } else if (take(cursor, "###")) {
    piece.kind = scan_marker(cursor);
  } else if (take(cursor, "{") && !skip_debug_id(cursor)) {
    cursor_mark(cursor);
    piece.opens = true;
  } else {
    Word first = read_word(cursor);
    if (word_is(&first, "block")) {
      piece.indent = scan_label(cursor, first);
    } else {
      piece.indent = true_indent(&first, piece.indent);
      piece.opens = scan_instruction(cursor, &first);
    }
  }
  return piece;
}
