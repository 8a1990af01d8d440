// Formatting changes only blanks and tabs, is stable, leaves the diagnostics of valid text alone,
// and does not depend on where the cuts fall. The inputs are the marked documents, disarranged.

#include "features/format.h"
#include "support/cases.h"
#include "support/expect.h"

enum { TAKEN_EVERY = 2 };

typedef struct {
  char *text;
  uint32_t errors; // before formatting
} Result;

static Result format_text(const Language *language, const char *text, uint32_t segment_bytes) {
  Document *document = document_new(language, str_of(text), NULL, segment_bytes);
  document_update(document, NULL);
  Result result = {0};
  VEC_EACH (diagnostic, &document->diagnostics)
    result.errors += diagnostic->severity == SEVERITY_ERROR;
  Arena arena = {0};
  Edits edits = {0};
  format_lines(document, (FormatOptions){.span = {0, text_size(document->text)}}, &arena, &edits);
  for (uint32_t i = edits.count; i-- > 0;)
    text_replace(document->text, edits.items[i].span, str_of(edits.items[i].text));
  Buffer out = {0};
  text_copy(document->text, (Span){0, text_size(document->text)}, &out);
  result.text = buffer_take(&out);
  vec_free(&edits);
  arena_free(&arena);
  document_free(document);
  return result;
}

static bool equal_but_for_blanks(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, " \t");
    b += strspn(b, " \t");
    if (*a != *b || !*a)
      return *a == *b;
  }
}

// Indents some lines at random, and widens some gaps.
static char *disarrange(Str text, Random *random) {
  static const char *const BLANKS[] = {"", " ", "    ", "\t", "       "};
  Buffer out = {0};
  EACH (c, text.data, text.size) {
    buffer_add_char(&out, *c);
    if ((*c == '\n' || *c == ' ') && random_below(random, *c == ' ' ? 30 : 4) == 0)
      buffer_add_string(&out, BLANKS[random_below(random, COUNT_OF(BLANKS))]);
  }
  return buffer_take(&out);
}

static void check_text(const Case *one, const char *text) {
  Result once = format_text(one->language, text, DEFAULT_SEGMENT_BYTES);
  Result twice = format_text(one->language, once.text, DEFAULT_SEGMENT_BYTES);
  Result finely_cut = format_text(one->language, text, 1);
  EXPECT_MESSAGE(equal_but_for_blanks(text, once.text), "%s: more than blanks changed:\n%s",
                 one->title, once.text);
  EXPECT_MESSAGE(once.errors || !twice.errors, "%s: it has errors now:\n%s\nthen:\n%s", one->title,
                 text, once.text);
  EXPECT_MESSAGE(strcmp(once.text, twice.text) == 0, "%s: not stable:\n%s\nthen:\n%s\nthen:\n%s",
                 one->title, text, once.text, twice.text);
  EXPECT_MESSAGE(once.errors || strcmp(once.text, finely_cut.text) == 0,
                 "%s: it depends on the cuts:\n%s\nor:\n%s", one->title, once.text,
                 finely_cut.text);
  free(once.text);
  free(twice.text);
  free(finely_cut.text);
}

int main(int argc, char **argv) {
  Cases cases = cases_read("");
  Random random = {argc > 1 ? strtoul(argv[1], NULL, 10) : 1};
  VEC_EACH (one, &cases.list) {
    if (random_below(&random, TAKEN_EVERY) != 0)
      continue;
    Buffer text = {0};
    Marks marks = {0};
    case_unmark(&cases, one, "\n", &text, &marks);
    char *disarranged = disarrange(buffer_str(&text), &random);
    check_text(one, disarranged);
    free(disarranged);
    vec_free(&marks);
    buffer_free(&text);
  }
  cases_free(&cases);
  return test_result();
}
