// After any edits, broken text included, a document answers as one that is opened afresh.
// Usage: edits_test [LANGUAGE-ID] [ROUNDS] [FIRST-SEED]

#include "languages/languages.h"
#include "support/cases.h"
#include "support/expect.h"
#include "support/snapshot.h"

#include <stdio.h>

enum { DEFAULT_ROUNDS = 250, UPDATES_PER_ROUND = 16, MOST_FAILURES = 3 };

static const uint32_t SEGMENT_SIZES[] = {1, 40, 120, 400, DEFAULT_SEGMENT_BYTES};
static const char *const SCRAPS[] = {"{", "}",  "\"",   "(", ")",  "<", ">", "[",
                                     "]", "\n", "\r\n", " ", "  ", ":", ",", "=",
                                     "%", "0",  "7",    "x", "//", ";", "é", "\\"};

typedef struct {
  Random random;
  Cases cases;
  Document *document;
  Buffer text; // the same as the document's
  Buffer log;
} Round;

static uint32_t below(Round *round, size_t bound) {
  return random_below(&round->random, (uint32_t)bound);
}

static void add_some_case(Round *round, Buffer *out) {
  Marks marks = {0};
  case_unmark(&round->cases, &round->cases.list.items[below(round, round->cases.list.count)], "\n",
              out, &marks);
  vec_free(&marks);
}

// The run around a random offset of characters that are not among `stops`.
static Span some_run(Round *round, Str text, const char *stops) {
  uint32_t start = below(round, text.size + 1);
  uint32_t end = start;
  while (start > 0 && !strchr(stops, text.data[start - 1]))
    start--;
  while (end < text.size && !strchr(stops, text.data[end]))
    end++;
  return (Span){start, end};
}

static Span some_line(Round *round, Str text) {
  Span line = some_run(round, text, "\n");
  return (Span){line.start, line.end + (line.end < text.size)};
}

// Prefers names, since swapping those gives text that still parses.
static Span some_word(Round *round, Str text) {
  Span word = {0};
  for (int tries = 0; tries < 4; tries++) {
    word = some_run(round, text, " \n,()[]<>:=");
    if (span_size(word) && strchr("%^@!#v", text.data[word.start]))
      break;
  }
  return word;
}

static void replace(Round *round, Span span, Str replacement) {
  Buffer next = {0};
  buffer_add(&next, (Str){buffer_str(&round->text).data, span.start});
  buffer_add(&next, replacement);
  buffer_add(&next, str_from(buffer_str(&round->text), span.end));
  buffer_format(&round->log, "[%u, %u) became «%.*s»\n", span.start, span.end,
                STR_ARG(replacement));
  document_replace(round->document, span, replacement);
  buffer_free(&round->text);
  round->text = next;
}

static void edit(Round *round, Str original) {
  Str text = buffer_str(&round->text);
  uint32_t at = below(round, text.size + 1);
  Span line = some_line(round, text);
  Buffer other = {0};
  add_some_case(round, &other);
  Str donor = below(round, 3) ? text : buffer_str(&other);
  switch (below(round, 12)) {
  case 0:
    replace(round, (Span){at, at}, str_of(SCRAPS[below(round, COUNT_OF(SCRAPS))]));
    break;
  case 1:
    replace(round, (Span){at, at + below(round, (text.size - at < 9 ? text.size - at : 9) + 1)},
            STR(""));
    break;
  case 2:
    replace(round, line, STR(""));
    break;
  case 3:
    replace(round, (Span){line.start, line.start}, str_slice(donor, some_line(round, donor)));
    break;
  case 4:
  case 5:
    replace(round, (Span){0, (uint32_t)text.size}, original);
    break;
  case 6: // moves what a region holds
    at += (uint32_t)strcspn(text.data + at, "{}");
    replace(round, (Span){at, at + (at < text.size)}, below(round, 2) ? STR("") : STR("x {"));
    break;
  case 7:
    replace(round, (Span){line.start, line.start}, str_of(SCRAPS[below(round, 3)]));
    break;
  default:
    replace(round, some_word(round, text), str_slice(donor, some_word(round, donor)));
  }
  buffer_free(&other);
}

static bool run_round(Round *round, const Language *language, uint32_t seed) {
  Buffer original = {0};
  round->random.state = seed;
  for (uint32_t left = 1 + below(round, 2); left > 0; left--)
    add_some_case(round, &original);
  buffer_add(&round->text, buffer_str(&original));
  uint32_t segment_bytes = SEGMENT_SIZES[below(round, COUNT_OF(SEGMENT_SIZES))];
  round->document = document_new(language, buffer_str(&original), NULL, segment_bytes);
  char *difference = NULL;
  for (int update = 0; update < UPDATES_PER_ROUND && !difference; update++) {
    buffer_truncate(&round->log, 0);
    for (uint32_t left = update ? 1 + (below(round, 4) == 0) : 0; left > 0; left--)
      edit(round, buffer_str(&original));
    document_update(round->document, NULL);
    difference = differences_from_fresh(round->document,
                                        SEGMENT_SIZES[below(round, COUNT_OF(SEGMENT_SIZES))]);
  }
  bool passed = EXPECT_MESSAGE(!difference, "%s, seed %u, segments of %u:\n%s\nafter %sin:\n%s",
                               language->id, seed, segment_bytes, difference,
                               buffer_str(&round->log).data, buffer_str(&round->text).data);
  free(difference);
  document_free(round->document);
  buffer_free(&round->text);
  buffer_free(&round->log);
  buffer_free(&original);
  return passed;
}

static void test_language(const Language *language, uint32_t first_seed, uint32_t rounds) {
  char folder[64];
  snprintf(folder, sizeof folder, "/cases/%s/", language->id);
  Round round = {.cases = cases_read(folder)};
  int failures = EXPECT(round.cases.list.count > 0) ? 0 : MOST_FAILURES;
  for (uint32_t seed = first_seed; seed < first_seed + rounds && failures < MOST_FAILURES; seed++)
    failures += !run_round(&round, language, seed);
  cases_free(&round.cases);
}

int main(int argc, char **argv) {
  for (const Language *const *language = LANGUAGES; *language; language++)
    if (argc < 2 || strcmp(argv[1], (*language)->id) == 0)
      test_language(*language, argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1,
                    argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : DEFAULT_ROUNDS);
  return test_result();
}
