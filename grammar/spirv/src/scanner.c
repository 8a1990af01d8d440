// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum { TOKEN_RESULT_ID, TOKEN_FUNCTION_ID, TOKEN_LABEL_ID };

// An id before `=`, whose token depends on the opcode after that.
static bool scan_result(Cursor *cursor, const bool *valid) {
  skip_to_token(cursor);
  if (cursor_peek(cursor) != '%')
    return false;
  skip_word(cursor);
  cursor_mark(cursor);
  skip_gap(cursor);
  if (!take(cursor, "="))
    return false;
  skip_gap(cursor);
  Word opcode = read_word(cursor);
  int token = WORD_IS(&opcode, "OpLabel") ? TOKEN_LABEL_ID : TOKEN_RESULT_ID;
  if (opens_function(&opcode))
    token = TOKEN_FUNCTION_ID;
  return valid[token] && found(cursor, token);
}

bool tree_sitter_irlsp_spirv_external_scanner_scan(void *payload, TSLexer *lexer,
                                                   const bool *valid) {
  (void)payload;
  Cursor cursor = cursor_over(lexer);
  return scan_result(&cursor, valid);
}

DEFINE_STATELESS_SCANNER(irlsp_spirv)
