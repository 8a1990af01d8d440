// Replaces a misspelt operation, opcode or keyword by the nearest word that may stand there. Those
// are what completion offers at the place, and what the message says is expected.
#include "features/fixer.h"

#include <ctype.h>

enum { MOST_PROPOSED = 3, LONGEST_LINE = 4096 };

static bool is_word_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

typedef VEC(Str) Words;

static void add_quoted_words(const char *message, Words *words) {
  for (const char *quote = message; (quote = strpbrk(quote, "'`")); quote++) {
    size_t size = 0;
    while (is_word_byte(quote[1 + size]))
      size++;
    if (size > 0 && quote[1 + size] == *quote)
      vec_push(words, (Str){quote + 1, size});
  }
}

static void add_suggested_words(const Fixer *fixer, Str before, Str word, Words *words) {
  Suggestions suggestions = {.arena = fixer->arena,
                             .region = fixer->cursor.located.region,
                             .before = before,
                             .word = word,
                             .only = NAME_ANY};
  if (fixer->language->suggest)
    fixer->language->suggest(fixer->analysis, &suggestions);
  VEC_EACH (suggestion, &suggestions.found)
    vec_push(words, str_of(suggestion->label));
  vec_free(&suggestions.found);
}

static void propose_spellings(Fixer *fixer, uint32_t line_start, Span place) {
  Str before =
      text_in_arena(fixer->text, (Span){line_start, place.start}, LONGEST_LINE, fixer->arena);
  Str typed = text_in_arena(fixer->text, place, LONGEST_LINE, fixer->arena);
  if (!isalpha((unsigned char)*typed.data))
    return;
  Words words = {0};
  add_quoted_words(fixer->diagnostic->message, &words);
  add_suggested_words(fixer, before, typed, &words);
  unsigned nearest = most_typos(typed);
  VEC_EACH (word, &words) {
    unsigned distance = typo_distance(typed, *word, nearest);
    if (distance > 0 && distance < nearest)
      nearest = distance;
  }
  uint32_t limit = fixer->out->count + MOST_PROPOSED;
  VEC_EACH (word, &words) {
    if (fixer->out->count == limit || typo_distance(typed, *word, nearest) != nearest)
      continue;
    const char *spelling = arena_string(fixer->arena, *word);
    fixer_propose(fixer, (Edit){place, spelling},
                  arena_format(fixer->arena, "Change to %s", spelling));
  }
  vec_free(&words);
}

static Span word_around(const Text *text, uint32_t line_start, uint32_t offset) {
  Span word = {offset, offset};
  while (word.start > line_start && is_word_byte(text_byte(text, word.start - 1)))
    word.start--;
  while (is_word_byte(text_byte(text, word.end)))
    word.end++;
  return word;
}

void fix_spelling(Fixer *fixer) {
  const Text *text = fixer->text;
  uint32_t start = fixer->diagnostic->span.start;
  uint32_t line_start = text_line(text, text_line_of(text, start)).start;
  if (start - line_start > LONGEST_LINE)
    return;
  // MLIR's generic form has an operation's name in quotes.
  start += text_byte(text, start) == '"';
  propose_spellings(fixer, line_start, word_around(text, line_start, start));
}
