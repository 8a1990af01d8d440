// Where LLVM IR's statements and function bodies begin and end: see common/piece.h. Include a
// cursor first.
//
// Line breaks mean nothing in LLVM IR, so a line starts a piece only where that is sure. Lowering
// finds the other boundaries.
#pragma once

#include "../../common/scanning.h"

#include <string.h>

// Indents are made up from what a statement is, since labels and whole files go without.
enum { INDENT_MODULE, INDENT_BODY };

typedef enum {
  START_NONE, // it may continue the line before
  START_SNAPSHOT,
  START_FUNCTION,
  START_ENTITY, // anything else of the top level
  START_TYPE,
  START_LABEL,
  START_ASSIGNMENT,
  START_INSTRUCTION,
  START_TERMINATOR,
} Start;

static inline bool is_name_part(int c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$' || c == '-';
}

// Whether only blanks and a comment are left of the line.
static inline bool ends_line(Cursor *cursor) {
  return skip_blanks(cursor) == ';' || at_line_end(cursor);
}

// A string ends with its line at the latest.
static inline void skip_string(Cursor *cursor) {
  cursor_next(cursor);
  cursor_skip_to(cursor, '"', '"');
  take(cursor, "\"");
}

static inline void skip_name(Cursor *cursor) {
  if (cursor_peek(cursor) == '"')
    skip_string(cursor);
  else
    while (is_name_part(cursor_peek(cursor)))
      cursor_next(cursor);
}

typedef struct {
  char text[16]; // padded with NULs; a longer word is cut short and then matches no keyword
} Word;

static inline Word read_word(Cursor *cursor) {
  Word word = {{0}};
  size_t size = 0;
  for (int c; is_name_part(c = cursor_peek(cursor)); cursor_next(cursor))
    if (size < sizeof word.text)
      word.text[size++] = (char)c;
  return word;
}

#define WORD_IS(word, literal) (memcmp((word).text, literal, sizeof(literal)) == 0)

// Opcodes that also start a constant expression are left out.
static inline Start keyword_start(Word word) {
  if (WORD_IS(word, "br") || WORD_IS(word, "ret") || WORD_IS(word, "unreachable") ||
      WORD_IS(word, "switch") || WORD_IS(word, "invoke") || WORD_IS(word, "resume") ||
      WORD_IS(word, "indirectbr") || WORD_IS(word, "callbr") || WORD_IS(word, "catchret") ||
      WORD_IS(word, "cleanupret"))
    return START_TERMINATOR;
  if (WORD_IS(word, "store") || WORD_IS(word, "call") || WORD_IS(word, "tail") ||
      WORD_IS(word, "musttail") || WORD_IS(word, "notail") || WORD_IS(word, "fence") ||
      WORD_IS(word, "load") || WORD_IS(word, "alloca"))
    return START_INSTRUCTION;
  if (WORD_IS(word, "define"))
    return START_FUNCTION;
  if (WORD_IS(word, "declare") || WORD_IS(word, "attributes") || WORD_IS(word, "module") ||
      WORD_IS(word, "source_filename"))
    return START_ENTITY;
  return START_NONE;
}

// The functions from here on look ahead. What they pass is ordinary text of the piece if that goes
// on, so none of them passes a brace, and `last` becomes the last character passed.

static inline Start named_start(Cursor *cursor, int *last) {
  int sigil = cursor_peek(cursor);
  cursor_next(cursor);
  skip_name(cursor);
  if (sigil == '$' && take(cursor, ":"))
    return START_LABEL;
  if (skip_blanks(cursor) != '=')
    return START_NONE;
  cursor_next(cursor);
  *last = '=';
  return sigil == '%' ? START_ASSIGNMENT : START_ENTITY;
}

// Behind the `=` of a START_ASSIGNMENT, which may turn out to be more.
static inline Start assignment_start(Cursor *cursor, int *last) {
  if (!is_letter(skip_blanks(cursor)))
    return START_ASSIGNMENT;
  *last = 'a';
  Word word = read_word(cursor);
  if (WORD_IS(word, "invoke") || WORD_IS(word, "callbr") || WORD_IS(word, "catchswitch"))
    return START_TERMINATOR;
  return WORD_IS(word, "type") ? START_TYPE : START_ASSIGNMENT;
}

static inline Start word_start(Cursor *cursor, int before) {
  Word word = {{0}};
  if (cursor_peek(cursor) == '"')
    skip_string(cursor);
  else
    word = read_word(cursor);
  // Inside a list it is a field, as in `line: 3`.
  if (take(cursor, ":"))
    return (before != ',' && before != '(') || ends_line(cursor) ? START_LABEL : START_NONE;
  if (WORD_IS(word, "target"))
    return is_letter(skip_blanks(cursor)) ? START_ENTITY : START_NONE;
  Start start = keyword_start(word);
  return before == '=' && (start == START_INSTRUCTION || start == START_TERMINATOR) ? START_NONE
                                                                                    : start;
}

static inline Start line_start(Cursor *cursor, int *last) {
  int c = cursor_peek(cursor);
  int before = *last;
  if (c == '%' || c == '@' || c == '!' || c == '$' || c == '^') {
    *last = c;
    return named_start(cursor, last);
  }
  if (c == '#' || c == '*') {
    *last = c;
    if (take(cursor, "#") && !take(cursor, " "))
      return take(cursor, "dbg_") ? START_INSTRUCTION : START_NONE;
    return take(cursor, "*** IR Dump") ? START_SNAPSHOT : START_NONE;
  }
  if (!is_name_part(c) && c != '"')
    return START_NONE;
  *last = c;
  return word_start(cursor, before);
}

// Behind the `/*`. Returns whether it is closed.
static inline bool skip_block_comment(Cursor *cursor) {
  for (int c; (c = cursor_peek(cursor)) != CURSOR_END;) {
    cursor_next(cursor);
    if (c == '*' && take(cursor, "/"))
      return true;
  }
  return false;
}

typedef struct {
  PieceKind next; // what follows; the start of a snapshot's header has been passed
  int32_t indent; // as written
  bool slash;     // a lone `/` or an unclosed comment has been passed, which is code
} Gap;

// Passes blanks, line breaks and plain comments.
static inline Gap skip_gap(Cursor *cursor, bool leading) {
  Gap gap = {PIECE_CODE, INDENT_NONE, false};
  while (gap.next == PIECE_CODE) {
    int c = cursor_peek(cursor);
    if (is_blank(c) || is_line_break(c)) {
      gap.indent = is_line_break(c) ? 0 : gap.indent + (gap.indent != INDENT_NONE);
      cursor_next(cursor);
      continue;
    }
    if (skip_colour(cursor))
      continue;
    if (leading)
      cursor_begin(cursor);
    if (c == CURSOR_END) {
      gap.next = PIECE_BLANK;
    } else if (take(cursor, ";")) {
      if (take(cursor, " *** IR Dump"))
        gap.next = PIECE_SNAPSHOT;
      cursor_skip_to(cursor, '\n', '\n');
    } else if (c != '/' || !take(cursor, "/*") || !skip_block_comment(cursor)) {
      gap.slash = c == '/';
      break;
    }
  }
  return gap;
}

typedef struct {
  Start start;
  int last; // the last significant character
  unsigned braces, parentheses;
  bool named;    // a global name has been passed
  bool has_data; // `prefix` or `prologue` has, and their constants may have braces
  bool may_end_body;
  bool opens;
} Scan;

static inline int32_t indent_of(Start start) {
  return start == START_FUNCTION || start == START_ENTITY || start == START_TYPE ? INDENT_MODULE
                                                                                 : INDENT_BODY;
}

// Behind a `{`. A misspelt `define` still gets its body.
static inline bool opens_body(Cursor *cursor, const Scan *scan) {
  if (scan->last == '!' || scan->last == '<' || scan->last == '=')
    return false;
  if (scan->start != START_FUNCTION)
    return scan->start == START_NONE && scan->named && ends_line(cursor);
  if (ends_line(cursor))
    return true;
  if (!scan->named || scan->parentheses || scan->braces)
    return false;
  return !scan->has_data || keyword_start(read_word(cursor)) != START_NONE ||
         cursor_peek(cursor) == ':';
}

// Each of these handles what matters to structure, and returns whether the piece goes on.

static inline bool scan_open_brace(Cursor *cursor, Scan *scan) {
  cursor_next(cursor);
  cursor_mark(cursor);
  scan->opens = opens_body(cursor, scan);
  scan->last = '{';
  scan->braces++;
  return !scan->opens;
}

// In the middle of a line, a body ends only behind a terminator, or on the line that it began
// on. Any other stray brace is a slip.
static inline bool scan_close_brace(Cursor *cursor, Scan *scan) {
  if (!scan->braces && scan->may_end_body) {
    cursor_mark(cursor);
    return false;
  }
  scan->braces -= scan->braces > 0;
  scan->last = '}';
  cursor_next(cursor);
  return true;
}

static inline bool scan_gap(Cursor *cursor, Scan *scan) {
  cursor_mark(cursor);
  Gap gap = skip_gap(cursor, false);
  if (gap.next != PIECE_CODE)
    return false;
  if (gap.slash || gap.indent == INDENT_NONE)
    return true;
  int c = cursor_peek(cursor);
  if (c == '}')
    return scan->braces && (gap.indent > 0 || scan->start != START_TERMINATOR);
  scan->named |= c == '@';
  return line_start(cursor, &scan->last) == START_NONE;
}

static inline bool matters(int c) {
  static const bool MATTERS[CURSOR_OTHER + 2] = {
      [1 + CURSOR_END] = 1, [1 + '\n'] = 1, [1 + '\r'] = 1, [1 + ';'] = 1,
      [1 + '/'] = 1,        [1 + '"'] = 1,  [1 + '{'] = 1,  [1 + '}'] = 1};
  return MATTERS[1 + c];
}

static inline int skip_plain(Cursor *cursor, Scan *scan) {
  int c;
  int last = scan->last;
  for (; !matters(c = cursor_peek(cursor)); cursor_next(cursor))
    last = is_blank(c) ? last : c;
  scan->last = last;
  return c;
}

// The same, for what may be the header of a function.
static inline int skip_header(Cursor *cursor, Scan *scan) {
  int c;
  while (!matters(c = cursor_peek(cursor))) {
    scan->last = is_blank(c) ? scan->last : c;
    scan->named |= c == '@';
    scan->parentheses += (c == '(') - (c == ')' && scan->parentheses);
    if (is_name_part(c)) {
      Word word = read_word(cursor);
      scan->has_data |= WORD_IS(word, "prefix") || WORD_IS(word, "prologue");
    } else {
      cursor_next(cursor);
    }
  }
  return c;
}

static inline bool scan_step(Cursor *cursor, Scan *scan) {
  bool may_open = scan->start == START_FUNCTION || scan->start == START_NONE;
  int c = may_open ? skip_header(cursor, scan) : skip_plain(cursor, scan);
  if (c == '"') {
    skip_string(cursor);
    scan->last = '"';
    return true;
  }
  if (c == '{')
    return scan_open_brace(cursor, scan);
  return c == '}' ? scan_close_brace(cursor, scan) : scan_gap(cursor, scan);
}

static inline Piece scan_piece(Cursor *cursor) {
  Gap gap = skip_gap(cursor, true);
  Piece piece = {gap.next, false, false, INDENT_MODULE};
  piece.closes = gap.next == PIECE_CODE && !gap.slash && take(cursor, "}");
  if (gap.next != PIECE_CODE || piece.closes) {
    cursor_mark(cursor);
    return piece;
  }
  Scan scan = {.last = ' '};
  scan.start = gap.slash ? START_NONE : line_start(cursor, &scan.last);
  if (scan.start == START_ASSIGNMENT)
    scan.start = assignment_start(cursor, &scan.last);
  scan.may_end_body = scan.start == START_TERMINATOR ||
                      (scan.start >= START_ASSIGNMENT && gap.indent == INDENT_NONE);
  if (scan.start == START_SNAPSHOT) {
    cursor_skip_to(cursor, '\n', '\n');
    piece.kind = PIECE_SNAPSHOT;
  }
  if (scan.start == START_SNAPSHOT || scan.start == START_LABEL)
    cursor_mark(cursor);
  else
    while (scan_step(cursor, &scan)) {
    }
  piece.opens = scan.opens;
  if (piece.kind == PIECE_CODE && !piece.opens)
    piece.indent = indent_of(scan.start);
  return piece;
}
