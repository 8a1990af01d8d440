// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum {
  TOKEN_END,
  TOKEN_ASSIGNMENT,
  TOKEN_TYPE_DEFINITION,
  TOKEN_BODY_OPEN,
  TOKEN_BRACES_CLOSE,
  TOKEN_END_OF_TEXT,
  TOKEN_AFTER_SEPARATOR,
  TOKEN_AFTER_EQUALS,
  TOKEN_ERROR_RECOVERY,
};

// What scan_piece would know at this place, as far as the parser's state tells it.
static Scan scan_so_far(const bool *valid) {
  Scan scan = {.last = ' ', .braces = valid[TOKEN_BRACES_CLOSE]};
  if (valid[TOKEN_AFTER_SEPARATOR])
    scan.last = ',';
  else if (valid[TOKEN_AFTER_EQUALS])
    scan.last = '=';
  return scan;
}

static bool scan_body_open(Cursor *cursor) {
  int last = ' ';
  cursor_next(cursor);
  cursor_mark(cursor);
  return (ends_line(cursor) || line_start(cursor, &last) != START_NONE) &&
         found(cursor, TOKEN_BODY_OPEN);
}

static bool scan_definition_start(Cursor *cursor, const bool *valid) {
  int last = ' ';
  cursor_mark(cursor);
  if (line_start(cursor, &last) != START_ASSIGNMENT)
    return false;
  Start start = assignment_start(cursor, &last);
  if (start == START_TYPE)
    return valid[TOKEN_TYPE_DEFINITION] && found(cursor, TOKEN_TYPE_DEFINITION);
  return last != '=' && found(cursor, TOKEN_ASSIGNMENT);
}

// Asks pieces.h whether the statement goes on after `gap`.
static bool scan_line_break(Cursor *cursor, const bool *valid, const char *gap) {
  Scan scan = scan_so_far(valid);
  int token = valid[TOKEN_AFTER_SEPARATOR] ? TOKEN_AFTER_SEPARATOR : TOKEN_AFTER_EQUALS;
  if (valid[token] && (cursor_peek(cursor) == ';' || cursor_peek(cursor) == '/'))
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
  if (c == CURSOR_END && valid[TOKEN_END_OF_TEXT])
    return found(cursor, TOKEN_END_OF_TEXT);
  if (c == '}' && valid[TOKEN_BRACES_CLOSE]) {
    cursor_next(cursor);
    cursor_mark(cursor);
    return found(cursor, TOKEN_BRACES_CLOSE);
  }
  if (c == '{' && valid[TOKEN_BODY_OPEN])
    return scan_body_open(cursor);
  if (c == ',' || c == '(' || c == '=')
    return depend_on_next_token(cursor);
  if (c == '}' && valid[TOKEN_END])
    return found(cursor, TOKEN_END);
  if (valid[TOKEN_END] && (*gap || c == CURSOR_END))
    return scan_line_break(cursor, valid, gap);
  return c == '%' && valid[TOKEN_ASSIGNMENT] && scan_definition_start(cursor, valid);
}

bool tree_sitter_irlsp_llvm_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid) {
  (void)payload;
  Cursor cursor = cursor_over(lexer);
  // A token without width would not help error recovery.
  return !valid[TOKEN_ERROR_RECOVERY] && scan_token(&cursor, valid);
}

DEFINE_STATELESS_SCANNER(irlsp_llvm)
