// UTF-8, which a document's bytes usually are.
#pragma once

#include "base/str.h"

enum { UTF8_REPLACEMENT = 0xfffd };

static inline bool utf8_is_continuation(char byte) {
  return ((unsigned char)byte & 0xc0) == 0x80;
}

// The size of the character that `bytes` starts with, or 0 if it is not well formed.
static inline size_t utf8_character_size(Str bytes) {
  unsigned char lead = (unsigned char)bytes.data[0];
  if (lead < 0x80)
    return 1;
  size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || size > bytes.size)
    return 0;
  // The second byte rules out overlong forms, surrogates and what lies beyond U+10FFFF.
  unsigned char second = (unsigned char)bytes.data[1];
  unsigned char least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  unsigned char most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (second < least || second > most)
    return 0;
  for (size_t i = 2; i < size; i++)
    if (!utf8_is_continuation(bytes.data[i]))
      return 0;
  return size;
}

// Writes up to four bytes and returns their number.
static inline size_t utf8_encode(uint32_t code, char *out) {
  size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  for (size_t i = size - 1; i > 0; i--, code >>= 6)
    out[i] = (char)(0x80 | (code & 0x3f));
  out[0] = (char)(size == 1 ? code : (0xff00U >> size) | code);
  return size;
}
