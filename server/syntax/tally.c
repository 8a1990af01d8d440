#include "syntax/tally.h"

#include "base/limits.h"
#include "base/vec.h"

static bool is_word_part(int c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '.';
}

static size_t string_end(Str text, size_t at) {
  const char *quote = memchr(text.data + at + 1, '"', text.size - at - 1);
  return quote ? (size_t)(quote + 1 - text.data) : text.size;
}

// As in the elements of a large constant, `i8 0, i8 -1`.
static bool precedes_number(Str text, size_t at) {
  return at + 1 < text.size && text.data[at] == ' ' &&
         (is_digit(text.data[at + 1]) || text.data[at + 1] == '-');
}

// Roughly, in any language: names, keywords and strings.
static uint32_t count_words(Str text) {
  uint32_t count = 0;
  for (size_t at = 0; at < text.size && count <= LIMIT_WORDS;) {
    char first = text.data[at];
    if (first == '"') {
      at = string_end(text, at);
      count++;
      continue;
    }
    bool is_sigil = first == '%' || first == '^' || first == '@' || first == '!' || first == '#';
    for (at++; (is_sigil || is_word_part(first)) && at < text.size && is_word_part(text.data[at]);)
      at++;
    count += is_sigil || (is_letter(first) && !precedes_number(text, at));
  }
  return count;
}

static bool has_line_break(Str text) {
  EACH (c, text.data, text.size)
    if (is_line_break(*c))
      return true;
  return false;
}

Excess tally_piece(Tally *tally, Piece shape, Str text, uint32_t lead) {
  if (has_line_break((Str){text.data, lead}))
    tally->line_bytes = tally->line_words = 0;
  tally->line_bytes += (uint32_t)text.size;
  // A shorter line cannot have too many, so that ordinary text is not read a second time.
  if (tally->line_bytes > LIMIT_WORDS)
    tally->line_words += count_words(str_from(text, lead));
  tally->delimiters += shape.opens + shape.closes;
  tally->markers += shape.kind != PIECE_CODE;
  if (tally->line_words > LIMIT_WORDS)
    return TOO_MANY_WORDS;
  if (tally->delimiters > LIMIT_DELIMITERS)
    return TOO_MANY_DELIMITERS;
  if (tally->markers > LIMIT_MARKERS)
    return TOO_MANY_MARKERS;
  return ++tally->pieces > LIMIT_STATEMENTS ? TOO_MANY_STATEMENTS : WITHIN_LIMITS;
}
