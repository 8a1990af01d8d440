// MLIR's tokens, one at a time. The region of a statement is a single token.
#pragma once

#include "syntax/syntax.h"

// The kind of any other character is that character.
enum {
  TOKEN_END = 256,
  TOKEN_WORD,
  TOKEN_INTEGER, // with no sign
  TOKEN_FLOAT,
  TOKEN_STRING,
  TOKEN_VALUE,  // %name
  TOKEN_BLOCK,  // ^name
  TOKEN_SYMBOL, // @name or @"name"
  TOKEN_HASH,   // #name
  TOKEN_BANG,   // !name
  TOKEN_ARROW,
  TOKEN_ELLIPSIS,
  TOKEN_REGION,      // from `{` to `}`
  TOKEN_OPEN_STRING, // its line ends before the closing quote
  TOKEN_STRAY,       // characters that MLIR has no use for
};

typedef struct {
  Span span;
  uint16_t kind;
  bool starts_line;
} Token;

// A copy of a lexer is a place to come back to.
typedef struct {
  const char *text;
  uint32_t end;
  const Body *next_body, *bodies_end; // a TOKEN_REGION is next_body[-1]
  Token token;                        // the first that has not been taken
  Span previous;
} Lexer;

void lexer_start(Lexer *lexer, const char *text, const Statement *statement);
void lexer_next(Lexer *lexer);
// Takes the text up to `offset`, which must pass no region, as one token.
void lexer_skip_to(Lexer *lexer, uint32_t offset);
// The first offset from `at` on that is in no blank, line break or comment.
uint32_t lexer_skip_gap(const Lexer *lexer, uint32_t at);
// How far the next token is from the start of its line. It must start the line.
uint32_t lexer_indent(const Lexer *lexer);

static inline char lexer_char(const Lexer *lexer, uint32_t at) {
  return at < lexer->end ? lexer->text[at] : '\0';
}

static inline Str lexer_text(const Lexer *lexer, Span span) {
  return (Str){lexer->text + span.start, span_size(span)};
}

static inline Token lexer_peek(const Lexer *lexer) {
  Lexer ahead = *lexer;
  lexer_next(&ahead);
  return ahead.token;
}

static inline bool mlir_is_word_start(int c) {
  return is_letter(c) || c == '_';
}

static inline bool mlir_is_word_part(int c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$';
}

// The value of a hexadecimal digit, or -1.
static inline int mlir_hex_digit(int c) {
  int lower = c | 0x20;
  return is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}
