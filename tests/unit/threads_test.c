// A document in so many segments that the cores share it answers as one in a single segment does.
// Under TSan this is the test of the threads that lower, resolve and check.

#include "languages/languages.h"
#include "support/cases.h"
#include "support/expect.h"
#include "support/snapshot.h"

#include <stdio.h>

enum { SMALL_SEGMENTS = 40, LEAST_BYTES = 40 * 1000 };

static void expect_as_fresh(Document *document) {
  document_update(document, NULL);
  char *difference = differences_from_fresh(document, DEFAULT_SEGMENT_BYTES * 1024);
  EXPECT_MESSAGE(!difference, "%s: %s", document->language->id, difference);
  free(difference);
}

// A quote at the top moves all that is in the first region.
static void test_text(const Language *language, Str text) {
  Document *document = document_new(language, text, NULL, SMALL_SEGMENTS);
  expect_as_fresh(document);
  document_replace(document, (Span){0, 0}, STR("\""));
  expect_as_fresh(document);
  document_replace(document, (Span){0, 1}, STR(""));
  expect_as_fresh(document);
  document_free(document);
}

static void test_all_cases_at_once(const Language *language) {
  char folder[64];
  snprintf(folder, sizeof folder, "/cases/%s/", language->id);
  Cases cases = cases_read(folder);
  Buffer text = {0};
  Marks marks = {0};
  for (uint32_t i = 0; cases.list.count > 0 && text.size < LEAST_BYTES; i++)
    case_unmark(&cases, &cases.list.items[i % cases.list.count], "\n", &text, &marks);
  EXPECT(text.size > 0);
  test_text(language, buffer_str(&text));
  vec_free(&marks);
  buffer_free(&text);
  cases_free(&cases);
}

static void test_one_region_of_many_segments(void) {
  Buffer text = {0};
  buffer_add_string(&text, "func.func @f(%x: i32, %c: i1) {\n  cf.br ^b0(%x : i32)\n");
  for (int i = 0; i < 1000; i++)
    buffer_format(&text,
                  "^b%d(%%a%d: i32):\n  %%v%d = arith.addi %%a%d, %%x : i32\n"
                  "  cf.cond_br %%c, ^b%d(%%v%d : i32), ^b%d(%%x : i32)\n",
                  i, i, i, i * 9 / 10, i + 1, i, i * 7 % 1000);
  buffer_add_string(&text, "^b1000(%r: i32):\n  return\n}\n");
  test_text(language_with_id("mlir"), buffer_str(&text));
  buffer_free(&text);
}

int main(void) {
  for (const Language *const *language = LANGUAGES; *language; language++)
    test_all_cases_at_once(*language);
  test_one_region_of_many_segments();
  return test_result();
}
