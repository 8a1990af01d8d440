// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum {
  TOKEN_END = PIECE_TOKEN_COUNT,
  TOKEN_ASSIGNMENT,
  TOKEN_TYPE_DEFINITION,
  TOKEN_BODY_OPEN,
  TOKEN_BRACES_CLOSE,
  TOKEN_END_OF_TEXT,
};

#ifndef IR_LSP_PIECES
static bool found(TSLexer *lexer, int token) {
  lexer->result_symbol = (TSSymbol)token;
  return true;
}

static bool scan_body_open(TSLexer *lexer) {
  int last = ' ';
  cursor_next(lexer);
  cursor_mark(lexer);
  return (ends_line(lexer) || line_start(lexer, &last) != START_NONE) &&
         found(lexer, TOKEN_BODY_OPEN);
}

static bool ends_statement(TSLexer *lexer, bool in_braces, bool indented) {
  Gap gap = skip_gap(lexer, false);
  int last = indented ? ',' : ' ';
  return gap.next != PIECE_CODE || (cursor_peek(lexer) == '}' && !in_braces) ||
         line_start(lexer, &last) != START_NONE;
}

static bool scan_definition_start(TSLexer *lexer, const bool *valid) {
  int last = ' ';
  cursor_mark(lexer);
  if (line_start(lexer, &last) != START_ASSIGNMENT)
    return false;
  Start start = assignment_start(lexer, &last);
  if (start == START_TYPE)
    return valid[TOKEN_TYPE_DEFINITION] && found(lexer, TOKEN_TYPE_DEFINITION);
  return last != '=' && found(lexer, TOKEN_ASSIGNMENT);
}

static bool scan_editor_token(TSLexer *lexer, const bool *valid) {
  bool new_line = false;
  bool indented = false;
  cursor_mark(lexer);
  for (int c; is_blank(c = cursor_peek(lexer)) || is_line_break(c); lexer->advance(lexer, true)) {
    new_line |= is_line_break(c);
    indented = is_blank(c);
  }
  int c = cursor_peek(lexer);
  if (c == CURSOR_END && valid[TOKEN_END_OF_TEXT])
    return found(lexer, TOKEN_END_OF_TEXT);
  if (c == '}' && valid[TOKEN_BRACES_CLOSE]) {
    cursor_next(lexer);
    cursor_mark(lexer);
    return found(lexer, TOKEN_BRACES_CLOSE);
  }
  if (c == '{' && valid[TOKEN_BODY_OPEN])
    return scan_body_open(lexer);
  if (valid[TOKEN_END] && (new_line || c == '}' || c == CURSOR_END))
    return ends_statement(lexer, valid[TOKEN_BRACES_CLOSE], indented) && found(lexer, TOKEN_END);
  return c == '%' && valid[TOKEN_ASSIGNMENT] && scan_definition_start(lexer, valid);
}
#endif

bool tree_sitter_irlsp_llvm_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid) {
  (void)payload;
#ifdef IR_LSP_PIECES
  return scan_piece_token(lexer, valid, scan_piece);
#else
  // Only error recovery allows a piece's tail, and a token without width would not help there.
  return !valid[TOKEN_TAIL] && scan_editor_token(lexer, valid);
#endif
}

DEFINE_STATELESS_SCANNER(irlsp_llvm)
