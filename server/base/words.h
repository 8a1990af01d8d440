// Lists of words in one string, with a blank between any two: "add sub mul".
#pragma once

#include "base/str.h"

// Takes the first off the front.
static inline Str next_word(const char **words) {
  Str word = {*words, strcspn(*words, " ")};
  *words += word.size + ((*words)[word.size] == ' ');
  return word;
}

// -1 if it is not among them.
static inline int word_position(const char *words, Str word) {
  for (int position = 0; *words; position++)
    if (str_equal(next_word(&words), word))
      return position;
  return -1;
}

static inline bool is_among(Str word, const char *words) {
  return word_position(words, word) >= 0;
}

// The one of them that `word` is a slip for, by one letter. Empty if it is among them or near none.
static inline Str misspelt_word(Str word, const char *words) {
  if (is_among(word, words))
    return STR("");
  while (*words) {
    Str known = next_word(&words);
    if (str_distance(word, known, 1) <= 1)
      return known;
  }
  return STR("");
}
