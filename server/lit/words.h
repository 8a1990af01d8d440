// The words of check lines.
#pragma once

#include "base/str.h"

#include <ctype.h>

static inline bool is_variable_part(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

static inline bool is_prefix_part(char c) {
  return is_variable_part(c) || c == '-';
}

// Of a name after its sigil, in MLIR and in LLVM IR.
static inline bool is_ir_name_part(char c) {
  return is_prefix_part(c) || c == '.' || c == '$';
}

// Takes the characters for which `belongs` holds from the start of `text`.
static inline Str take_while(Str *text, bool (*belongs)(char c)) {
  Str taken = {text->data, 0};
  while (taken.size < text->size && belongs(text->data[taken.size]))
    taken.size++;
  *text = str_from(*text, taken.size);
  return taken;
}

static inline bool take_text(Str *text, const char *start) {
  bool found = str_starts_with(*text, start);
  if (found)
    *text = str_from(*text, strlen(start));
  return found;
}

// Takes all up to the first `separator`, or up to the end. The separator is dropped.
static inline Str take_until(Str *text, char separator) {
  const char *end = text->size ? memchr(text->data, separator, text->size) : NULL;
  Str taken = {text->data, end ? (size_t)(end - text->data) : text->size};
  *text = str_from(*text, taken.size + (end != NULL));
  return taken;
}

static inline bool contains(Str text, const char *part) {
  return str_find(text, str_of(part)) != STR_NOT_FOUND;
}

// `names` goes up to a NULL.
static inline bool is_listed(Str word, const char *const *names) {
  while (*names && !str_is(word, *names))
    names++;
  return *names;
}

// The first place where `word` stands in `text` with no character beside it for which `belongs`
// holds, or STR_NOT_FOUND.
static inline size_t find_word(Str text, Str word, bool (*belongs)(char c)) {
  for (size_t from = 0, at;
       word.size && (at = str_find(str_from(text, from), word)) != STR_NOT_FOUND; from += at + 1) {
    size_t start = from + at;
    size_t end = start + word.size;
    if ((start == 0 || !belongs(text.data[start - 1])) &&
        (end == text.size || !belongs(text.data[end])))
      return start;
  }
  return STR_NOT_FOUND;
}
