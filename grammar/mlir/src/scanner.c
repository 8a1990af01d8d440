// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum {
  TOKEN_END = PIECE_TOKEN_COUNT,
  TOKEN_RESULTS,
  TOKEN_PARAMETER,
  TOKEN_REGION_OPEN,
  TOKEN_DICTIONARY_CLOSE,
  TOKEN_END_OF_TEXT,
};

#ifndef IR_LSP_PIECES
static bool found(TSLexer *lexer, int token) {
  lexer->result_symbol = (TSSymbol)token;
  return true;
}

// `%name:` and `%name =` inside an operation declare an argument of its region.
static bool scan_parameter(TSLexer *lexer) {
  skip_name(lexer);
  cursor_mark(lexer);
  return (cursor_peek(lexer) == ':' || skip_blanks(lexer) == '=') && found(lexer, TOKEN_PARAMETER);
}

static bool scan_editor_token(TSLexer *lexer, const bool *valid) {
  bool new_line = false;
  int last = ' ';
  cursor_mark(lexer);
  for (int c; is_blank(c = cursor_peek(lexer)) || is_line_break(c); lexer->advance(lexer, true))
    new_line |= is_line_break(c);
  int c = cursor_peek(lexer);
  if (c == CURSOR_END && valid[TOKEN_END_OF_TEXT])
    return found(lexer, TOKEN_END_OF_TEXT);
  if (c == '}' && valid[TOKEN_DICTIONARY_CLOSE]) {
    cursor_next(lexer);
    cursor_mark(lexer);
    return found(lexer, TOKEN_DICTIONARY_CLOSE);
  }
  if (c == '{' && valid[TOKEN_REGION_OPEN]) {
    cursor_next(lexer);
    if (cursor_peek(lexer) == '-')
      return new_line && valid[TOKEN_END] && found(lexer, TOKEN_END);
    cursor_mark(lexer);
    return !valid[TOKEN_DICTIONARY_CLOSE] && classify_brace(lexer, &last) == BRACE_REGION &&
           found(lexer, TOKEN_REGION_OPEN);
  }
  if (valid[TOKEN_END] && (new_line || c == '}' || c == CURSOR_END)) {
    Gap gap = skip_gap(lexer, false);
    bool in_dictionary = valid[TOKEN_DICTIONARY_CLOSE];
    bool ends = gap.next != PIECE_CODE || (cursor_peek(lexer) == '}' && !in_dictionary);
    return (ends || starts_statement(lexer, in_dictionary, &last)) && found(lexer, TOKEN_END);
  }
  if (c == '%' && valid[TOKEN_RESULTS]) {
    cursor_mark(lexer);
    return starts_results(lexer, &last) && found(lexer, TOKEN_RESULTS);
  }
  return c == '%' && valid[TOKEN_PARAMETER] && scan_parameter(lexer);
}
#endif

bool tree_sitter_irlsp_mlir_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid) {
  (void)payload;
#ifdef IR_LSP_PIECES
  return scan_piece_token(lexer, valid, scan_piece);
#else
  // Only error recovery allows a piece's tail, and a token without width would not help there.
  return !valid[TOKEN_TAIL] && scan_editor_token(lexer, valid);
#endif
}

DEFINE_STATELESS_SCANNER(irlsp_mlir)
