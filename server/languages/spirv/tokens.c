#include "languages/spirv/tokens.h"

#include "syntax/memory_cursor.h"

#include "spirv/src/pieces.h"

static SpirvTokenKind skip_quoted(Cursor *cursor) {
  while (cursor_peek(cursor) != CURSOR_END) {
    if (take(cursor, "\""))
      return SPIRV_TOKEN_STRING;
    take(cursor, "\\");
    cursor_next(cursor);
  }
  return SPIRV_TOKEN_UNCLOSED_STRING;
}

static SpirvTokenKind skip_token(Cursor *cursor) {
  int first = cursor_peek(cursor);
  if (first == CURSOR_END)
    return SPIRV_TOKEN_END;
  if (take(cursor, "="))
    return SPIRV_TOKEN_EQUALS;
  if (take(cursor, "\""))
    return skip_quoted(cursor);
  skip_word(cursor);
  if (first == '%')
    return SPIRV_TOKEN_ID;
  return first == '!' ? SPIRV_TOKEN_RAW : SPIRV_TOKEN_WORD;
}

SpirvToken spirv_token_at(Str text, uint32_t offset) {
  Cursor cursor = {.at = text.data + offset, .end = text.data + text.size};
  SpirvToken token = {.leads_line = skip_gap(&cursor)};
  token.span.start = (uint32_t)(cursor.at - text.data);
  token.kind = skip_token(&cursor);
  token.span.end = (uint32_t)(cursor.at - text.data);
  return token;
}

bool spirv_is_id(Str stem) {
  for (size_t i = 0; i < stem.size; i++)
    if (!is_id_part(stem.data[i]))
      return false;
  return stem.size > 0;
}

static unsigned digit_value(int c) {
  if (is_digit(c))
    return c - '0';
  return is_letter(c) ? (unsigned)(c | ' ') - 'a' + 10 : UINT8_MAX;
}

bool spirv_parse_integer(Str word, SpirvInteger *integer) {
  *integer = (SpirvInteger){.negative = str_starts_with(word, "-")};
  if (integer->negative || str_starts_with(word, "+"))
    word = str_from(word, 1);
  unsigned base = str_starts_with(word, "0") ? 8 : 10;
  if (str_starts_with(word, "0x") || str_starts_with(word, "0X")) {
    integer->hexadecimal = true;
    base = 16;
    word = str_from(word, 2);
  }
  for (size_t i = 0; i < word.size; i++) {
    unsigned digit = digit_value(word.data[i]);
    if (digit >= base || __builtin_mul_overflow(integer->magnitude, base, &integer->magnitude) ||
        __builtin_add_overflow(integer->magnitude, digit, &integer->magnitude))
      return false;
  }
  return word.size > 0;
}
