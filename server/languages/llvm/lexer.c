#include "languages/llvm/lexer.h"

#include "common/piece.h"

#include <ctype.h>

enum { DIGIT = 1, LETTER = 2, MARK = 4, WORD_PART = DIGIT | LETTER, NAME_PART = WORD_PART | MARK };

static const uint8_t CLASSES[256] = {
    ['0' ... '9'] = DIGIT, ['a' ... 'z'] = LETTER, ['A' ... 'Z'] = LETTER, ['_'] = LETTER,
    ['.'] = MARK,          ['$'] = MARK,           ['-'] = MARK,
};

static bool is_of(char c, unsigned classes) {
  return CLASSES[(unsigned char)c] & classes;
}

static const char *skip(const char *at, unsigned classes) {
  while (is_of(*at, classes))
    at++;
  return at;
}

static const char *skip_hexadecimal(const char *at) {
  while (isxdigit((unsigned char)*at))
    at++;
  return at;
}

// Up to `stop`, the end of the line, or `end`.
static const char *skip_to(const char *at, const char *end, const char *stops) {
  for (; at < end; at++) {
    at += strcspn(at, stops);
    if (*at)
      break;
  }
  return at < end ? at : end;
}

static const char *skip_block_comment(const char *at, const char *end, Token *token) {
  for (at += 2; at < end; at++) {
    token->starts_line |= is_line_break(*at);
    if (at[0] == '*' && at[1] == '/')
      return at + 2;
  }
  return NULL;
}

// An unclosed comment is left to become an invalid token.
static const char *skip_gap(const char *at, const char *end, Token *token) {
  while (at < end) {
    const char *next;
    if (is_blank(*at)) {
      at++;
    } else if (is_line_break(*at)) {
      token->starts_line = true;
      at++;
    } else if (*at == ';') {
      at = skip_to(at, end, "\r\n");
    } else if (at[0] == '/' && at[1] == '*' && (next = skip_block_comment(at, end, token))) {
      at = next;
    } else {
      return at;
    }
  }
  return end;
}

// Each of these returns the end of the token that starts at `at`, and sets its kind.

static const char *lex_string(const char *at, const char *end, Token *token, unsigned kind) {
  at = skip_to(at + 1, end, "\"\r\n");
  // A string goes on over the lines of its statement, and a name does not.
  const char *closer = kind == LEX_STRING && at < end ? memchr(at, '"', (size_t)(end - at)) : NULL;
  at = closer ? closer : at;
  bool closed = at < end && *at == '"';
  token->kind = closed ? kind : LEX_INVALID;
  return at + closed;
}

static const char *lex_name(const char *at, const char *end, Token *token, unsigned kind) {
  if (at[1] == '"')
    return lex_string(at + 1, end, token, kind);
  token->kind = is_of(at[1], NAME_PART) ? kind : LEX_INVALID;
  return skip(at + 1, is_digit(at[1]) ? DIGIT : NAME_PART);
}

static const char *lex_metadata(const char *at, Token *token) {
  if (is_digit(*++at)) {
    token->kind = LEX_METADATA;
    return skip(at, DIGIT);
  }
  token->kind = is_of(*at, NAME_PART) || *at == '\\' ? LEX_METADATA_NAME : '!';
  while (*(at = skip(at, NAME_PART)) == '\\')
    at++;
  return at;
}

static const char *lex_number(const char *at, Token *token) {
  token->kind = LEX_FLOAT;
  if (at[0] == '0' && at[1] == 'x')
    return skip_hexadecimal(at + 2 + (at[2] && strchr("KLMHR", at[2])));
  at = skip(at + 1, DIGIT);
  if (*at != '.') {
    token->kind = LEX_INTEGER;
    return at;
  }
  at = skip(at + 1, DIGIT);
  if (*at != 'e' && *at != 'E')
    return at;
  const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
  return is_digit(*exponent) ? skip(exponent, DIGIT) : at;
}

static const char *lex_word(const char *at, const char *end, Token *token) {
  if (at[0] == 'i' && is_digit(at[1])) {
    token->kind = LEX_INTEGER_TYPE;
    return skip(at + 1, DIGIT);
  }
  if ((at[0] == 'u' || at[0] == 's') && at[1] == '0' && at[2] == 'x') {
    token->kind = LEX_INTEGER;
    return skip_hexadecimal(at + 3);
  }
  // The number of a calling convention needs no blank before it.
  if (at[0] == 'c' && at[1] == 'c' && is_digit(at[2]))
    end = at + 2;
  const Keyword *keyword = llvm_keyword((Str){at, (size_t)(end - at)});
  token->kind = LEX_WORD;
  token->word_class = keyword->word_class;
  token->value = keyword->value;
  return end;
}

// As `i16-1` is.
static bool is_type_and_number(const char *at, const char *end) {
  const char *minus = skip(at + 1, DIGIT);
  return at[0] == 'i' && minus > at + 1 && *minus == '-' && skip(minus + 1, DIGIT) == end;
}

static const char *lex_bare(const char *at, const char *end, Token *token) {
  const char *word_end = skip(at, WORD_PART);
  const char *name_end = skip(word_end, NAME_PART);
  if (*name_end == ':') {
    token->kind = LEX_KEY;
    return name_end + 1;
  }
  if (is_of(*at, LETTER) && (name_end == word_end || is_type_and_number(at, name_end)))
    return lex_word(at, word_end, token);
  if (*at == '$')
    return lex_name(at, end, token, LEX_COMDAT);
  const char *number_end = NULL;
  if (is_digit(at[*at == '-']))
    number_end = lex_number(at, token);
  // `[2x i8]` is allowed. A longer rest would be scanned again for each of its tokens.
  if (number_end && (number_end >= name_end || (*number_end == 'x' && number_end + 1 == name_end)))
    return number_end;
  token->kind = str_is((Str){at, (size_t)(name_end - at)}, "...") ? LEX_ELLIPSIS : LEX_INVALID;
  return name_end;
}

static const char *lex_token(const char *at, const char *end, Token *token) {
  if (is_of(*at, NAME_PART))
    return lex_bare(at, end, token);
  switch (*at) {
  case '%':
    return lex_name(at, end, token, LEX_LOCAL);
  case '@':
    return lex_name(at, end, token, LEX_GLOBAL);
  case '!':
    return lex_metadata(at, token);
  case '#':
    token->kind = is_digit(at[1]) ? LEX_GROUP : LEX_RECORD;
    return skip(at + 1, WORD_PART);
  case '^':
    token->kind = is_digit(at[1]) ? LEX_SUMMARY : LEX_INVALID;
    return skip(at + 1, DIGIT);
  case '"':
    at = lex_string(at, end, token, LEX_STRING);
    if (token->kind != LEX_STRING || *at != ':')
      return at;
    token->kind = LEX_KEY;
    return at + 1;
  case '+':
    if (is_digit(at[1]))
      return lex_number(at, token);
    break;
  case '/':
    token->kind = LEX_INVALID;
    return at + 1 + (at[1] == '*');
  default:
    break;
  }
  token->kind = *at > ' ' && *at <= '~' ? (uint8_t)*at : LEX_INVALID;
  for (at++; token->kind == LEX_INVALID && (unsigned char)*at >= 0x80;)
    at++;
  return at;
}

void llvm_lex(Lexer *lexer, Token *token) {
  const char *end = lexer->text + lexer->end;
  *token = (Token){.kind = LEX_END};
  const char *start = skip_gap(lexer->text + lexer->at, end, token);
  const char *stop = start < end ? lex_token(start, end, token) : end;
  if (token->kind == LEX_INVALID && start[0] == '/' && start[1] == '*')
    stop = end;
  lexer->at = (uint32_t)((stop < end ? stop : end) - lexer->text);
  token->span = (Span){(uint32_t)(start - lexer->text), lexer->at};
}

uint64_t llvm_number(Str text) {
  uint64_t number = 0;
  for (size_t i = 0; i < text.size && is_digit(text.data[i]); i++)
    if (__builtin_mul_overflow(number, 10, &number) ||
        __builtin_add_overflow(number, text.data[i] - '0', &number))
      return UINT64_MAX;
  return number;
}

static int hexadecimal_value(char c) {
  return is_digit(c) ? c - '0' : tolower((unsigned char)c) - 'a' + 10;
}

void llvm_unquote(Str quoted, Buffer *out) {
  const char *end = quoted.data + quoted.size - 1;
  for (const char *at = quoted.data + 1; at < end; at++) {
    char c = *at;
    if (c == '\\' && at[1] == '\\') {
      at++;
    } else if (c == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
      c = (char)(hexadecimal_value(at[1]) * 16 + hexadecimal_value(at[2]));
      at += 2;
    }
    buffer_add_char(out, c);
  }
}

static Name quoted_name(unsigned space, Str quoted) {
  if (!memchr(quoted.data, '\\', quoted.size))
    return name_in(space, (Str){quoted.data + 1, quoted.size - 2});
  Buffer plain = {0};
  llvm_unquote(quoted, &plain);
  Name name = name_in(space, buffer_str(&plain));
  buffer_free(&plain);
  return name;
}

Name llvm_name(unsigned space, Str stem) {
  if (stem.size >= 2 && stem.data[0] == '"')
    return quoted_name(space, stem);
  size_t digits = 0;
  while (digits < stem.size && is_digit(stem.data[digits]))
    digits++;
  if (digits < stem.size)
    return name_in(space, stem);
  uint64_t number = llvm_number(stem);
  if (space == SPACE_LOCAL && number < UINT32_MAX)
    return name_of_number((uint32_t)number);
  return (hash_combine(space, number) & ~NAME_NUMBERED_BIT) | 1;
}
