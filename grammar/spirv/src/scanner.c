// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum { TOKEN_RESULT_ID = PIECE_TOKEN_COUNT, TOKEN_FUNCTION_ID, TOKEN_LABEL_ID };

#ifndef IR_LSP_PIECES
// An id before `=`, whose token depends on the opcode behind that.
static bool scan_result(TSLexer *lexer, const bool *valid) {
  enum { BYTE_ORDER_MARK = 0xFEFF };
  while (is_blank(cursor_peek(lexer)) || is_line_break(cursor_peek(lexer)) ||
         lexer->lookahead == BYTE_ORDER_MARK)
    lexer->advance(lexer, true);
  if (cursor_peek(lexer) != '%')
    return false;
  skip_word(lexer);
  cursor_mark(lexer);
  skip_gap(lexer);
  if (!take(lexer, "="))
    return false;
  skip_gap(lexer);
  Word opcode = read_word(lexer);
  if (opens_function(&opcode))
    lexer->result_symbol = TOKEN_FUNCTION_ID;
  else
    lexer->result_symbol = WORD_IS(&opcode, "OpLabel") ? TOKEN_LABEL_ID : TOKEN_RESULT_ID;
  return valid[lexer->result_symbol];
}
#endif

bool tree_sitter_irlsp_spirv_external_scanner_scan(void *payload, TSLexer *lexer,
                                                   const bool *valid) {
  (void)payload;
#ifdef IR_LSP_PIECES
  return scan_piece_token(lexer, valid, scan_piece);
#else
  return scan_result(lexer, valid);
#endif
}

DEFINE_STATELESS_SCANNER(irlsp_spirv)
