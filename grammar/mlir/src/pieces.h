// Where MLIR's statements and regions begin and end: see common/piece.h. Include a cursor first.
//
// Line breaks mean nothing in MLIR, and custom syntax can look like anything, so a line starts a
// statement only where that is sure. Lowering finds the other boundaries.
#pragma once

#include "../../common/scanning.h"

#include <string.h>

// MLIR prints a label two columns left of its block's operations.
enum { LABEL_OUTDENT = 2 };

static inline bool is_word_start(int c) {
  return is_letter(c) || c == '_';
}

static inline bool is_word_part(int c) {
  return is_word_start(c) || is_digit(c) || c == '$' || c == '.';
}

static inline bool is_one_of(int c, const char *set) {
  return c > 0 && c < CURSOR_OTHER && strchr(set, c);
}

static inline int skip_space(Cursor *cursor) {
  while (is_line_break(skip_blanks(cursor)))
    cursor_next(cursor);
  return cursor_peek(cursor);
}

// A string ends with its line at the latest. Returns whether it is closed.
static inline bool skip_string(Cursor *cursor) {
  do {
    cursor_next(cursor);
    cursor_skip_to(cursor, '"', '\\');
  } while (take(cursor, "\\") && !at_line_end(cursor));
  return take(cursor, "\"");
}

// From a sigil over its name.
static inline void skip_name(Cursor *cursor) {
  do
    cursor_next(cursor);
  while (is_word_part(cursor_peek(cursor)) || cursor_peek(cursor) == '-');
}

typedef struct {
  char end[8]; // its last characters, right-aligned
  unsigned size;
  bool dotted;
} Word;

static inline Word read_word(Cursor *cursor) {
  Word word = {{0}, 0, false};
  for (int c; is_word_part(c = cursor_peek(cursor)); cursor_next(cursor), word.size++) {
    memmove(word.end, word.end + 1, sizeof word.end - 1);
    word.end[sizeof word.end - 1] = (char)c;
    word.dotted |= c == '.';
  }
  return word;
}

static inline bool word_ends_with(const Word *word, const char *text) {
  return memcmp(word->end + sizeof word->end - strlen(text), text, strlen(text)) == 0;
}

static inline bool word_is(const Word *word, const char *text) {
  return word->size == strlen(text) && word_ends_with(word, text);
}

static inline bool word_names_operation(const Word *word) {
  return word->dotted || word_is(word, "return") || word_is(word, "call") ||
         word_is(word, "module");
}

// After the `// ` of a comment, or of a later place in it: passes what it can of a marker. What
// follows `// -----` starts the next module, so a title must be a comment again. Any other text, or
// a longer rule of dashes, makes a plain comment.
static inline PieceKind skip_marker(Cursor *cursor) {
  if (cursor_peek(cursor) != '-')
    return take(cursor, "*** IR Dump") ? PIECE_SNAPSHOT : PIECE_CODE;
  if (!take(cursor, "-----"))
    return PIECE_CODE;
  if (skip_blanks(cursor) != '/')
    return at_line_end(cursor) ? PIECE_SPLIT : PIECE_CODE;
  if (!take(cursor, "//"))
    return PIECE_CODE;
  return take(cursor, " IR Dump") ? PIECE_SNAPSHOT : PIECE_SPLIT;
}

// After the `//` of a comment: goes to the end of the line, and says whether the comment is a
// marker. Like mlir-opt, it finds `// -----` anywhere in the line.
static inline PieceKind skip_comment(Cursor *cursor) {
  for (bool first = true;; first = false) {
    while (take(cursor, "/"))
      first = false;
    PieceKind kind = take(cursor, " ") ? skip_marker(cursor) : PIECE_CODE;
    if (kind == PIECE_SPLIT || (kind == PIECE_SNAPSHOT && first)) {
      cursor_skip_to(cursor, '\n', '\n');
      return kind;
    }
    do {
      cursor_skip_to(cursor, '/', '/');
      if (!take(cursor, "/"))
        return PIECE_CODE;
    } while (!take(cursor, "/"));
  }
}

typedef struct {
  PieceKind next; // what follows; a marker has been passed
  int32_t indent;
  bool slash; // a lone `/` has been passed, which is code
} Gap;

// Passes blanks, line breaks and plain comments.
static inline Gap skip_gap(Cursor *cursor, bool leading) {
  Gap gap = {PIECE_CODE, INDENT_NONE, false};
  for (;;) {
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
    if (c == CURSOR_END)
      gap.next = PIECE_BLANK;
    if (!take(cursor, "/"))
      return gap;
    gap.slash = !take(cursor, "/");
    if (gap.slash || (gap.next = skip_comment(cursor)) != PIECE_CODE)
      return gap;
  }
}

static inline bool leaves_line_open(int last) {
  return is_one_of(last, ",=([<{");
}

// The functions from here on look ahead. Where one says no, what it has passed is ordinary text of
// the piece, so none of them passes a brace, and `last` becomes the last character passed.

// `%a, %b:2 = name`
static inline bool starts_results(Cursor *cursor, int *last) {
  for (;;) {
    skip_name(cursor);
    *last = '%';
    if (skip_blanks(cursor) == ':') {
      cursor_next(cursor);
      for (skip_blanks(cursor); is_digit(cursor_peek(cursor));)
        cursor_next(cursor);
    }
    int separator = skip_blanks(cursor);
    if (separator != ',' && separator != '=')
      return false;
    cursor_next(cursor);
    *last = separator;
    int next = skip_space(cursor);
    if (separator == '=')
      return is_word_start(next) || next == '"';
    if (next != '%')
      return false;
  }
}

// `^name:` or `^name(...):`, and not a successor that is written on a line of its own.
static inline bool starts_label(Cursor *cursor) {
  skip_name(cursor);
  if (skip_blanks(cursor) == '(') {
    unsigned depth = 0;
    do {
      int c = cursor_peek(cursor);
      if (at_line_end(cursor) || is_one_of(c, "{}\"/"))
        return true;
      depth += (c == '(') - (c == ')');
      cursor_next(cursor);
    } while (depth);
  }
  return skip_blanks(cursor) == ':';
}

static inline bool starts_statement(Cursor *cursor, bool in_dictionary, int *last) {
  int c = cursor_peek(cursor);
  if (c == '%')
    return starts_results(cursor, last);
  if (!is_word_start(c) && !is_one_of(c, "^\"#!"))
    return false;
  *last = c;
  if (c == '^')
    return starts_label(cursor);
  if (c == '"') {
    skip_string(cursor);
    return skip_blanks(cursor) == '(';
  }
  if (c == '#' || c == '!') {
    skip_name(cursor);
    return skip_blanks(cursor) == '=';
  }
  Word word = read_word(cursor);
  return word_names_operation(&word) &&
         !is_one_of(skip_blanks(cursor), in_dictionary ? "=,)]>:}" : "=,)]>");
}

// Whether plain lines lead from here to one that starts a statement.
static inline bool leads_to_statement(Cursor *cursor, int *last) {
  do {
    for (int c; !at_line_end(cursor); cursor_next(cursor)) {
      if (is_one_of(c = cursor_peek(cursor), "{}\"/"))
        return false;
      *last = is_blank(c) ? *last : c;
    }
    if (leaves_line_open(*last) || skip_space(cursor) == CURSOR_END)
      return false;
  } while (!starts_statement(cursor, true, last));
  return true;
}

typedef enum {
  BRACE_DICTIONARY,
  BRACE_REGION,
  BRACE_STRAY, // what follows fits neither, so no `}` is waited for
} Brace;

static inline Brace region_if(bool is_region) {
  return is_region ? BRACE_REGION : BRACE_DICTIONARY;
}

// Whether a word or string behind a `{` is the name of an operation or a dictionary's key.
static inline Brace classify_by_word(Cursor *cursor, bool own_line, int *last) {
  bool quoted = (*last = cursor_peek(cursor)) == '"';
  Word word = read_word(cursor);
  if (quoted && !skip_string(cursor))
    return own_line ? BRACE_REGION : BRACE_STRAY;
  Gap gap = skip_gap(cursor, false);
  int next = cursor_peek(cursor);
  if (gap.next != PIECE_CODE || gap.slash || word_is(&word, "return"))
    return region_if(next != '=' && next != ',');
  if (next == '}')
    return region_if(own_line &&
                     (word_ends_with(&word, ".return") || word_ends_with(&word, ".yield")));
  if (next == ':' && own_line)
    return region_if(word.dotted || leads_to_statement(cursor, last));
  if (is_one_of(next, "=,:"))
    return BRACE_DICTIONARY;
  if (own_line || (quoted ? next == '(' : word_names_operation(&word)))
    return BRACE_REGION;
  return gap.indent != INDENT_NONE ? BRACE_STRAY : region_if(!quoted && next == '%');
}

// A compiler's message quotes a line, and puts a `^` alone below it. One that is being typed as a
// label has the rest of its region behind it.
static inline bool is_message_caret(Cursor *cursor) {
  cursor_next(cursor);
  if (!at_line_end(cursor))
    return false;
  take(cursor, "\r");
  take(cursor, "\n");
  return !is_one_of(cursor_peek(cursor), " \t}^");
}

// Behind a `{`: what follows.
static inline Brace classify_brace(Cursor *cursor, bool in_parentheses, int *last) {
  Gap gap = skip_gap(cursor, false);
  int c = cursor_peek(cursor);
  bool own_line = gap.indent != INDENT_NONE;
  if (gap.next != PIECE_CODE || gap.slash || c == '}')
    return BRACE_REGION;
  if (c == '^')
    return is_message_caret(cursor) ? BRACE_STRAY : BRACE_REGION;
  if (is_word_start(c) || c == '"')
    return classify_by_word(cursor, own_line, last);
  if (own_line) // `({` may start a list of attributes that have regions
    return region_if(!is_digit(c) && !is_one_of(c, in_parentheses ? "[@!" : "[@#!"));
  return region_if(c == '%' && starts_results(cursor, last));
}

// Whether a `{` behind the character `last` can be anything but an attribute.
static inline bool allows_region(int last, bool in_dictionary) {
  return !is_one_of(last, in_dictionary ? "=<[,(:{" : "=<[");
}

typedef struct {
  int last;       // the last significant character
  unsigned depth; // of dictionaries
  bool opens;
  bool opened_in_line; // a dictionary was; an unclosed string has then swallowed its end
} Scan;

// Each of these handles one character that matters to structure, and returns whether the piece goes
// on.

static inline bool scan_open_brace(Cursor *cursor, Scan *scan, bool fresh_line) {
  bool allowed = allows_region(scan->last, scan->depth);
  bool in_parentheses = scan->last == '(';
  cursor_next(cursor);
  if (cursor_peek(cursor) == '-') { // `{-#` starts the file's metadata
    if (fresh_line)
      return false;
    allowed = false;
  }
  cursor_mark(cursor);
  scan->last = '{';
  Brace brace = allowed ? classify_brace(cursor, in_parentheses, &scan->last) : BRACE_DICTIONARY;
  scan->opens = brace == BRACE_REGION;
  scan->opened_in_line = brace == BRACE_DICTIONARY;
  scan->depth += brace == BRACE_DICTIONARY;
  return !scan->opens;
}

static inline bool scan_rest_of_gap(Cursor *cursor, Scan *scan) {
  bool lacks_value = scan->opened_in_line && scan->last == '=';
  scan->opened_in_line = false;
  Gap gap = skip_gap(cursor, false);
  int c = cursor_peek(cursor);
  if (gap.slash) {
    scan->last = '/';
    return true;
  }
  if (gap.next != PIECE_CODE || (c == '}' && (!scan->depth || lacks_value)))
    return false;
  // No value in a dictionary looks like a statement.
  if (leaves_line_open(scan->last) && !(lacks_value && scan->depth && c != '{'))
    return true;
  return c == '{' ? scan_open_brace(cursor, scan, true)
                  : !starts_statement(cursor, scan->depth, &scan->last);
}

static inline bool scan_gap(Cursor *cursor, Scan *scan) {
  cursor_mark(cursor);
  return scan_rest_of_gap(cursor, scan);
}

static inline bool scan_close_brace(Cursor *cursor, Scan *scan) {
  if (!scan->depth) {
    cursor_mark(cursor);
    return false;
  }
  scan->depth--;
  scan->last = '}';
  cursor_next(cursor);
  return true;
}

// MLIR knows no comments in the `<…>` of a dialect's type or attribute, though people write them
// there. So a `//` is taken for text only where it touches a word or a colon, and what follows runs
// into a `>` as a path does: `#a.url<https://b.org/c>`. The lexer and grammar.js say the same.
static inline bool skip_path(Cursor *cursor) {
  int previous = '-';
  for (int c; (c = cursor_peek(cursor)) != '>'; cursor_next(cursor)) {
    if (at_line_end(cursor) || is_one_of(c, "<(){}[]\"\t") || (c == ' ' && previous != ','))
      return false;
    previous = c;
  }
  return previous != '-' && previous != ' ';
}

static inline bool scan_attached_slash(Cursor *cursor, Scan *scan) {
  cursor_mark(cursor);
  cursor_next(cursor);
  if (!take(cursor, "/") || skip_path(cursor)) {
    scan->last = '/';
    return true;
  }
  return skip_comment(cursor) == PIECE_CODE && scan_rest_of_gap(cursor, scan);
}

static inline bool scan_step(Cursor *cursor, Scan *scan) {
  static const bool MATTERS[CURSOR_OTHER + 2] = {
      [1 + CURSOR_END] = 1, [1 + '\n'] = 1, [1 + '\r'] = 1, [1 + '/'] = 1,
      [1 + '"'] = 1,        [1 + '{'] = 1,  [1 + '}'] = 1};
  int c;
  int last = scan->last;
  int previous = ' ';
  for (; !MATTERS[1 + (c = cursor_peek(cursor))]; cursor_next(cursor)) {
    previous = c;
    last = is_blank(c) ? last : c;
  }
  scan->last = last;
  if (c == '/' && (previous == ':' || is_word_part(previous)))
    return scan_attached_slash(cursor, scan);
  if (c == '"') {
    scan->depth -= !skip_string(cursor) && scan->depth && scan->opened_in_line;
    scan->last = '"';
    return true;
  }
  if (c == '{')
    return scan_open_brace(cursor, scan, false);
  return c == '}' ? scan_close_brace(cursor, scan) : scan_gap(cursor, scan);
}

static inline Piece scan_piece(Cursor *cursor) {
  Gap gap = skip_gap(cursor, true);
  Piece piece = {gap.next, false, false, gap.indent};
  if (gap.next != PIECE_CODE) {
    cursor_mark(cursor);
    return piece;
  }
  if (cursor_peek(cursor) == '^' && gap.indent != INDENT_NONE)
    piece.indent += LABEL_OUTDENT;
  piece.closes = !gap.slash && take(cursor, "}");
  Scan scan = {' ', 0, false, false};
  while (scan_step(cursor, &scan)) {
  }
  piece.opens = scan.opens;
  return piece;
}
