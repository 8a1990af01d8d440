#include "languages/mlir/terms/lexer.h"

enum { DIGIT = 1, WORD_START = 2, MARK = 4, WORD_PART = DIGIT | WORD_START | MARK };

static const uint8_t CLASSES[256] = {
    ['0' ... '9'] = DIGIT,
    ['a' ... 'z'] = WORD_START,
    ['A' ... 'Z'] = WORD_START,
    ['_'] = WORD_START,
    ['.'] = MARK,
    ['$'] = MARK,
};

// The NUL after the text stops it, so the end of the statement need be tested only once.
static inline uint32_t skip_class(const Lexer *lexer, uint32_t at, unsigned classes) {
  const unsigned char *text = (const unsigned char *)lexer->text;
  const unsigned char *next = text + at;
  while (CLASSES[*next] & classes)
    next++;
  uint32_t end = (uint32_t)(next - text);
  return end < lexer->end ? end : lexer->end;
}

// Whether the `//` at `at` starts no comment: see skip_path in the grammar's pieces.h.
static bool starts_path(const Lexer *lexer, uint32_t at) {
  const char *text = lexer->text;
  if (!at || (text[at - 1] != ':' && !mlir_is_word_part(text[at - 1])))
    return false;
  char previous = '-';
  for (at += 2; at < lexer->end && text[at] != '>'; at++) {
    if (strchr("<(){}[]\"\t\r\n", text[at]) || (text[at] == ' ' && previous != ','))
      return false;
    previous = text[at];
  }
  return at < lexer->end && previous != '-' && previous != ' ';
}

static inline uint32_t skip_gap(const Lexer *lexer, uint32_t at, bool *new_line) {
  const char *text = lexer->text;
  for (; at < lexer->end; at++) {
    if (text[at] == ' ')
      continue;
    if (text[at] == '/' && lexer_char(lexer, at + 1) == '/' && !starts_path(lexer, at)) {
      while (at + 1 < lexer->end && !is_line_break(text[at + 1]))
        at++;
    } else if (is_line_break(text[at])) {
      *new_line = true;
    } else if (!is_blank(text[at])) {
      break;
    }
  }
  return at;
}

uint32_t lexer_skip_gap(const Lexer *lexer, uint32_t at) {
  bool new_line = false;
  return skip_gap(lexer, at, &new_line);
}

// Strings hold megabytes of weights, so this is left to strcspn. A NUL ends the whole text.
static uint32_t scan_string(const Lexer *lexer, uint32_t at, bool *closed) {
  for (at++; at < lexer->end; at++) {
    at += strcspn(lexer->text + at, "\"\\\r\n");
    char c = lexer_char(lexer, at);
    if (c == '"' || is_line_break(c)) {
      *closed = c == '"';
      return at + *closed;
    }
    if (c == '\\' && !is_line_break(lexer_char(lexer, at + 1)))
      at++;
  }
  *closed = false;
  return lexer->end;
}

static inline uint32_t skip_digits(const Lexer *lexer, uint32_t at) {
  return skip_class(lexer, at, DIGIT);
}

static inline uint32_t skip_word(const Lexer *lexer, uint32_t at) {
  return skip_class(lexer, at, WORD_PART);
}

static uint32_t scan_number(const Lexer *lexer, uint32_t at, uint16_t *kind) {
  *kind = TOKEN_INTEGER;
  if (lexer->text[at] == '0' && lexer_char(lexer, at + 1) == 'x' &&
      mlir_hex_digit(lexer_char(lexer, at + 2)) >= 0) {
    for (at += 2; mlir_hex_digit(lexer_char(lexer, at)) >= 0;)
      at++;
    return at;
  }
  at = skip_digits(lexer, at);
  if (lexer_char(lexer, at) != '.')
    return at;
  *kind = TOKEN_FLOAT;
  at = skip_digits(lexer, at + 1);
  if ((lexer_char(lexer, at) | 0x20) != 'e')
    return at;
  char sign = lexer_char(lexer, at + 1);
  uint32_t digits = at + 1 + (sign == '+' || sign == '-');
  return is_digit(lexer_char(lexer, digits)) ? skip_digits(lexer, digits) : at;
}

static inline uint32_t scan_name(const Lexer *lexer, uint32_t at, uint16_t named, uint16_t *kind) {
  uint32_t end = skip_digits(lexer, at + 1);
  if (end == at + 1)
    while (lexer_char(lexer, end = skip_word(lexer, end)) == '-')
      end++;
  if (end > at + 1)
    *kind = named;
  return end;
}

static uint32_t scan_quoted(const Lexer *lexer, uint32_t at, uint16_t whole, uint16_t *kind) {
  bool closed = false;
  at = scan_string(lexer, at, &closed);
  *kind = closed ? whole : TOKEN_OPEN_STRING;
  return at;
}

static uint32_t scan_symbol(const Lexer *lexer, uint32_t at, uint16_t *kind) {
  char first = lexer_char(lexer, at + 1);
  if (first == '"')
    return scan_quoted(lexer, at + 1, TOKEN_SYMBOL, kind);
  if (!mlir_is_word_start(first))
    return at + 1;
  *kind = TOKEN_SYMBOL;
  return skip_word(lexer, at + 1);
}

static uint32_t scan_brace(Lexer *lexer, uint32_t at, uint16_t *kind) {
  while (lexer->next_body != lexer->bodies_end && lexer->next_body->inner.start <= at)
    lexer->next_body++;
  if (lexer->next_body == lexer->bodies_end || lexer->next_body->inner.start != at + 1)
    return at + 1;
  const Body *body = lexer->next_body++;
  *kind = TOKEN_REGION;
  uint32_t brace = lexer_skip_gap(lexer, body->inner.end);
  return body->closed && lexer_char(lexer, brace) == '}' ? brace + 1 : body->inner.end;
}

static uint32_t scan_other(const Lexer *lexer, uint32_t at, uint16_t *kind) {
  char c = lexer->text[at];
  if (c == '-' && lexer_char(lexer, at + 1) == '>') {
    *kind = TOKEN_ARROW;
    return at + 2;
  }
  if (c == '/' && lexer_char(lexer, at + 1) == '/') // of a path, since a comment is no token
    return at + (uint32_t)strcspn(lexer->text + at, ",>");
  if (c == '.' && lexer_char(lexer, at + 1) == '.' && lexer_char(lexer, at + 2) == '.') {
    *kind = TOKEN_ELLIPSIS;
    return at + 3;
  }
  if (*kind > ' ' && *kind < CURSOR_OTHER)
    return at + 1;
  *kind = TOKEN_STRAY;
  do
    at++;
  while ((unsigned char)lexer_char(lexer, at) >= CURSOR_OTHER);
  return at;
}

// Any token but those that lexer_next reads itself.
__attribute__((noinline)) static uint32_t scan_token(Lexer *lexer, uint32_t at, uint16_t *kind) {
  unsigned char c = lexer->text[at];
  *kind = c;
  switch (c) {
  case '^':
    return scan_name(lexer, at, TOKEN_BLOCK, kind);
  case '#':
    return scan_name(lexer, at, TOKEN_HASH, kind);
  case '!':
    return scan_name(lexer, at, TOKEN_BANG, kind);
  case '@':
    return scan_symbol(lexer, at, kind);
  case '"':
    return scan_quoted(lexer, at, TOKEN_STRING, kind);
  case '{':
    return scan_brace(lexer, at, kind);
  default:
    return is_digit(c) ? scan_number(lexer, at, kind) : scan_other(lexer, at, kind);
  }
}

// A tenth of the time to open a file is spent here, so the usual gaps and tokens need no call.
void lexer_next(Lexer *lexer) {
  Token *token = &lexer->token;
  if (token->kind == TOKEN_END)
    return;
  uint32_t at = token->span.end;
  lexer->previous.start = token->span.start;
  lexer->previous.end = at;
  token->starts_line = false;
  if (at < lexer->end && lexer->text[at] == ' ')
    at++;
  if (at < lexer->end && (lexer->text[at] <= ' ' || lexer->text[at] == '/'))
    at = skip_gap(lexer, at, &token->starts_line);
  token->span.start = at;
  unsigned char c = (unsigned char)lexer_char(lexer, at);
  token->kind = c;
  if (at >= lexer->end) {
    token->kind = TOKEN_END;
    token->span.end = at;
  } else if (c == '%') {
    token->span.end = scan_name(lexer, at, TOKEN_VALUE, &token->kind);
  } else if (CLASSES[c] & WORD_START) {
    token->kind = TOKEN_WORD;
    token->span.end = skip_word(lexer, at + 1);
  } else if (c == ',' || c == ':' || c == '=' || c == '(' || c == ')') {
    token->span.end = at + 1;
  } else {
    token->span.end = scan_token(lexer, at, &token->kind);
  }
}

void lexer_skip_to(Lexer *lexer, uint32_t offset) {
  lexer->token.span.end = offset;
  lexer_next(lexer);
}

void lexer_start(Lexer *lexer, const char *text, const Statement *statement) {
  uint32_t start = statement->span.start;
  *lexer = (Lexer){.text = text, .end = statement->span.end, .token.span = {start, start}};
  if (statement->body_count) {
    lexer->next_body = statement->bodies;
    lexer->bodies_end = statement->bodies + statement->body_count;
  }
  lexer_next(lexer);
}

uint32_t lexer_indent(const Lexer *lexer) {
  uint32_t at = lexer->token.span.start;
  while (at > lexer->previous.end && is_blank(lexer->text[at - 1]))
    at--;
  return lexer->token.span.start - at;
}
