// Where the statements and functions of CinderX HIR begin and end: see common/piece.h. Include a
// cursor first.
//
// Only a function is a region. Without state, a block's `}` differs from a function's just by what
// follows, so it goes with the next piece:
//
//     fun f {              opens
//     bb 0 {               a label
//     Guard v0 { ... }     an instruction with the lines of its details
//     } bb 1 {             a label
//     } }                  closes
#pragma once

#include "../../common/line_pieces.h"

enum { INDENT_TOP, INDENT_IN_FUNCTION };
// A string in a type is cut at 20 bytes; a quote and an ellipsis may follow.
enum { LONGEST_CONSTANT = 24 };

typedef enum { LINE_OTHER, LINE_FUNCTION, LINE_LABEL, LINE_DETAIL, LINE_LOG } LineKind;

static inline bool is_detail(const Word *word) {
  static const char *const KEYWORDS[] = {
      "Descr",  "GuiltyReg", "LiveValues", "FrameState", "CurInstrOffset", "NextInstrOffset",
      "Locals", "Cells",     "Stack",      "BlockStack", "Opcode"};
  for (unsigned i = 0; i < sizeof KEYWORDS / sizeof *KEYWORDS; i++)
    if (word_is(word, KEYWORDS[i]))
      return true;
  return false;
}

// Passes the line's first word.
static inline LineKind read_line_kind(Cursor *cursor) {
  Word word = read_word(cursor);
  if (word_is(&word, "fun") && is_blank(cursor_peek(cursor)))
    return LINE_FUNCTION;
  if (word_is(&word, "bb"))
    return LINE_LABEL;
  if (word_is(&word, "JIT") && cursor_peek(cursor) == ':')
    return LINE_LOG;
  return is_detail(&word) ? LINE_DETAIL : LINE_OTHER;
}

// Behind `["`. The string is not escaped and may hold line breaks. Returns false if it is unclosed
// and what has been passed since the last mark belongs to the next piece.
static inline bool skip_constant(Cursor *cursor) {
  bool doubtful = false; // this line is indented like an instruction
  for (int32_t size = 0; size <= LONGEST_CONSTANT;) {
    if (at_line_end(cursor)) {
      if (doubtful)
        return false;
      cursor_mark(cursor);
      int32_t indent = skip_space(cursor);
      size += 1 + indent;
      doubtful = indent > 1;
      if (cursor_peek(cursor) == CURSOR_END || size > LONGEST_CONSTANT)
        return false;
    } else if (take(cursor, "\"")) {
      take(cursor, "...");
      if (take(cursor, "]"))
        return true;
      size++;
    } else {
      // The two cursors step over other characters differently.
      size += cursor_peek(cursor) != CURSOR_OTHER;
      cursor_next(cursor);
    }
  }
  return !doubtful;
}

// Marks the end of the line and returns its last character, or CURSOR_END if the piece must end.
static inline int finish_line(Cursor *cursor) {
  int last = ' ';
  while (!at_line_end(cursor)) {
    int c = cursor_peek(cursor);
    cursor_next(cursor);
    if (c == '"' && last == '[' && !skip_constant(cursor))
      return CURSOR_END;
    last = is_blank(c) ? last : c;
  }
  cursor_mark(cursor);
  return last;
}

static inline void scan_instruction(Cursor *cursor, int32_t own_indent) {
  unsigned depth = 0;
  bool detailed = false;
  for (int last; (last = finish_line(cursor)) != CURSOR_END; detailed = true) {
    depth += last == '{';
    int32_t indent = skip_space(cursor);
    if (take(cursor, "}")) {
      bool lacks_opener = detailed && indent > 0 && indent >= own_indent;
      if (!depth && !lacks_opener)
        return;
      depth -= depth > 0;
      if (!depth && indent <= own_indent) {
        mark_line_end(cursor);
        return;
      }
      continue;
    }
    if (cursor_peek(cursor) == CURSOR_END)
      return;
    LineKind kind = read_line_kind(cursor);
    if (kind != LINE_DETAIL && !(kind == LINE_OTHER && depth && indent > own_indent))
      return;
  }
}

// Behind `JIT`: whether the message is the title of a function's HIR.
static inline bool titles_snapshot(Cursor *cursor) {
  do {
    cursor_skip_to(cursor, ' ', ' ');
    if (at_line_end(cursor))
      return false;
  } while (!take(cursor, " -- "));
  Word word = read_word(cursor);
  if (word_is(&word, "Initial") || word_is(&word, "Optimized"))
    return take(cursor, " HIR for ");
  return word_is(&word, "HIR") && take(cursor, " for ");
}

// Any other message may go on for many lines, and hold braces.
static inline PieceKind scan_log_message(Cursor *cursor) {
  bool is_title = titles_snapshot(cursor);
  for (;;) {
    mark_line_end(cursor);
    if (is_title)
      return PIECE_SNAPSHOT;
    skip_space(cursor);
    if (cursor_peek(cursor) == CURSOR_END)
      return PIECE_CODE;
    LineKind kind = read_line_kind(cursor);
    if (kind == LINE_LOG || kind == LINE_FUNCTION)
      return PIECE_CODE;
  }
}

// From a `}`: whether the function ends here. If not, the piece takes the next line too.
static inline bool scan_braces(Cursor *cursor, int32_t indent) {
  int32_t brace_indent = indent;
  unsigned count = 0;
  for (; take(cursor, "}"); count++) {
    cursor_mark(cursor);
    brace_indent = indent;
    indent = skip_space(cursor);
  }
  if (cursor_peek(cursor) == CURSOR_END)
    return true;
  LineKind kind = read_line_kind(cursor);
  if (kind == LINE_FUNCTION || kind == LINE_LOG)
    return true;
  if (kind == LINE_LABEL) {
    mark_line_end(cursor);
    return false;
  }
  if (count > 1 && (!brace_indent || !indent))
    return true;
  scan_instruction(cursor, indent);
  return false;
}

static inline Piece scan_piece(Cursor *cursor) {
  int32_t indent = skip_space(cursor);
  Piece piece = {PIECE_CODE, false, false, INDENT_TOP};
  cursor_begin(cursor);
  if (cursor_peek(cursor) == CURSOR_END) {
    cursor_mark(cursor);
    piece.kind = PIECE_BLANK;
    return piece;
  }
  if (cursor_peek(cursor) == '}') {
    piece.closes = scan_braces(cursor, indent);
    piece.indent = piece.closes ? INDENT_TOP : INDENT_IN_FUNCTION;
    return piece;
  }
  LineKind kind = read_line_kind(cursor);
  if (kind == LINE_LOG) {
    piece.kind = scan_log_message(cursor);
  } else if (kind == LINE_FUNCTION) {
    mark_line_end(cursor);
    piece.opens = true;
  } else if (kind == LINE_LABEL) {
    mark_line_end(cursor);
    piece.indent = INDENT_IN_FUNCTION;
  } else {
    scan_instruction(cursor, indent);
    piece.indent = indent ? INDENT_IN_FUNCTION : INDENT_TOP;
  }
  return piece;
}
