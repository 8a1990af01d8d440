// Only the server's pieces need a scanner; the tokens that editors see are all in grammar.js.

#include "tree_sitter/parser.h"

#include "../../common/lexer_cursor.h"
#include "pieces.h"

bool tree_sitter_irlsp_hir_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  (void)payload;
#ifdef IR_LSP_PIECES
  return scan_piece_token(lexer, valid, scan_piece);
#else
  (void)lexer, (void)valid;
  return false;
#endif
}

DEFINE_STATELESS_SCANNER(irlsp_hir)
