// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum {
  TOKEN_END,
  TOKEN_RESULTS,
  TOKEN_PARAMETER,
  TOKEN_REGION_OPEN,
  TOKEN_DICTIONARY_CLOSE,
  TOKEN_END_OF_TEXT,
  TOKEN_AFTER_SEPARATOR,
  TOKEN_AFTER_PARENTHESIS,
  TOKEN_AFTER_VALUE_START,
  TOKEN_ERROR_RECOVERY,
};

// What scan_piece would know at this place, as far as the parser's state tells it.
static Scan scan_so_far(const bool *valid) {
  Scan scan = {.last = ' ', .depth = valid[TOKEN_DICTIONARY_CLOSE]};
  if (valid[TOKEN_AFTER_SEPARATOR])
    scan.last = ',';
  else if (valid[TOKEN_AFTER_PARENTHESIS])
    scan.last = '(';
  else if (valid[TOKEN_AFTER_VALUE_START])
    scan.last = '=';
  return scan;
}

// `%name:` and `%name =` inside an operation declare an argument of its region.
static bool scan_parameter(Cursor *cursor) {
  skip_name(cursor);
  cursor_mark(cursor);
  return (cursor_peek(cursor) == ':' || skip_blanks(cursor) == '=') &&
         found(cursor, TOKEN_PARAMETER);
}

// Asks pieces.h whether the statement goes on after `gap`.
static bool scan_line_break(Cursor *cursor, const bool *valid, const char *gap) {
  Scan scan = scan_so_far(valid);
  int token = TOKEN_AFTER_SEPARATOR;
  while (token < TOKEN_AFTER_VALUE_START && !valid[token])
    token++;
  if (valid[token] && cursor_peek(cursor) == '/')
    return false; // a comment, after which the question comes again
  if (valid[token])
    cursor_mark(cursor);
  look_ahead_from(cursor, gap);
  if (scan_gap(cursor, &scan))
    return valid[token] && found(cursor, token);
  return !scan.opens && found(cursor, TOKEN_END);
}

static bool scan_token(Cursor *cursor, const bool *valid) {
  cursor_mark(cursor);
  const char *gap = skip_to_token(cursor);
  int c = cursor_peek(cursor);
  Scan scan = scan_so_far(valid);
  if (c == CURSOR_END && valid[TOKEN_END_OF_TEXT])
    return found(cursor, TOKEN_END_OF_TEXT);
  if (c == '}' && valid[TOKEN_DICTIONARY_CLOSE]) {
    cursor_next(cursor);
    cursor_mark(cursor);
    return found(cursor, TOKEN_DICTIONARY_CLOSE);
  }
  if (c == '{' && valid[TOKEN_REGION_OPEN]) {
    bool goes_on = scan_open_brace(cursor, &scan, *gap && !leaves_line_open(scan.last));
    return !goes_on && found(cursor, scan.opens ? TOKEN_REGION_OPEN : TOKEN_END);
  }
  if (is_one_of(c, ",([<="))
    return depend_on_next_token(cursor);
  if (valid[TOKEN_END] && (*gap || c == '}' || c == CURSOR_END))
    return scan_line_break(cursor, valid, gap);
  if (c == '%' && valid[TOKEN_RESULTS]) {
    cursor_mark(cursor);
    return starts_results(cursor, &scan.last) && found(cursor, TOKEN_RESULTS);
  }
  return c == '%' && valid[TOKEN_PARAMETER] && scan_parameter(cursor);
}

bool tree_sitter_irlsp_mlir_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid) {
  (void)payload;
  Cursor cursor = cursor_over(lexer);
  // A token without width would not help error recovery.
  return !valid[TOKEN_ERROR_RECOVERY] && scan_token(&cursor, valid);
}

DEFINE_STATELESS_SCANNER(irlsp_mlir)
