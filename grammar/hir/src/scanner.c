// The tokens of grammar.js that need lookahead.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

enum { TOKEN_LOG_MESSAGE, TOKEN_INSTRUCTION_START, TOKEN_END_OF_TEXT, TOKEN_ERROR_RECOVERY };

// After a line's first word. Outside a function, this tells an instruction from a program's output.
static bool continues_as_instruction(Cursor *cursor, const Word *first) {
  if (first->start[0] == 'v')
    return is_digit(first->start[1]);
  if (first->start[0] < 'A' || first->start[0] > 'Z')
    return false;
  int next = skip_blanks(cursor);
  return at_line_end(cursor) || next == '<' || next == '{' || next == 'v';
}

static bool scan_token(Cursor *cursor, const bool *valid) {
  cursor_mark(cursor);
  skip_to_token(cursor);
  if (cursor_peek(cursor) == CURSOR_END)
    return valid[TOKEN_END_OF_TEXT] && found(cursor, TOKEN_END_OF_TEXT);
  if (!valid[TOKEN_LOG_MESSAGE])
    return false;
  Word first = read_word(cursor);
  if (word_is(&first, "JIT") && cursor_peek(cursor) == ':') {
    scan_log_message(cursor);
    return found(cursor, TOKEN_LOG_MESSAGE);
  }
  return continues_as_instruction(cursor, &first) && found(cursor, TOKEN_INSTRUCTION_START);
}

bool tree_sitter_irlsp_hir_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  (void)payload;
  Cursor cursor = cursor_over(lexer);
  // A token without width would not help error recovery.
  return !valid[TOKEN_ERROR_RECOVERY] && scan_token(&cursor, valid);
}

DEFINE_STATELESS_SCANNER(irlsp_hir)
