// Every marked document gives exactly its marked diagnostics, however it is saved and cut.
// Usage: cases_test [PART-OF-PATH]

#include "analysis/lookup.h"
#include "support/cases.h"
#include "support/expect.h"

typedef struct {
  const char *name, *prefix, *line_break;
  uint32_t segment_bytes;
  bool trimmed;
} Variant;

static const Variant VARIANTS[] = {
    {"plain", "", "\n", DEFAULT_SEGMENT_BYTES, false},
    {"tiny segments", "", "\n", 1, false},
    {"CRLF and a BOM", "\xEF\xBB\xBF", "\r\n", DEFAULT_SEGMENT_BYTES, false},
    {"no last newline", "", "\n", 100, true},
};

static bool matches(const Mark *mark, const Diagnostic *diagnostic) {
  return strcmp(mark->code, diagnostic->kind->code) == 0 &&
         mark->span.start == diagnostic->span.start && mark->span.end == diagnostic->span.end &&
         strstr(diagnostic->message, mark->words);
}

static bool is_compared(Cases *cases, const Case *one, const Diagnostic *diagnostic) {
  const char *mark = arena_format(&cases->arena, "«%s", diagnostic->kind->code);
  return diagnostic->severity != SEVERITY_HINT ||
         (diagnostic->kind->severity == SEVERITY_HINT && strstr(one->file.data, mark));
}

static bool agree(Cases *cases, const Case *one, const Marks *marks, const Document *document) {
  uint32_t matched = 0;
  VEC_EACH (diagnostic, &document->diagnostics) {
    bool marked = false;
    VEC_EACH (mark, marks)
      marked |= matches(mark, diagnostic);
    if (!marked && is_compared(cases, one, diagnostic))
      return false;
    matched += marked;
  }
  return matched == marks->count;
}

static void describe(const Marks *marks, const Document *document, Buffer *out) {
  buffer_add_string(out, "expected:\n");
  VEC_EACH (mark, marks) {
    Position at = text_position(document->text, mark->span.start, ENCODING_UTF8);
    buffer_format(out, "  %u:%u+%u [%s] %s\n", at.line + 1, at.character + 1, span_size(mark->span),
                  mark->code, mark->words);
  }
  buffer_add_string(out, "found:\n");
  print_diagnostics(document, out);
}

// A reader that gives up reports nothing, so a case with no marks would pass without testing it.
static Str first_fallback(const Case *one, const Document *document) {
  if (!one->language->fallback_reason)
    return STR("");
  for (uint32_t offset = 0; offset < text_size(document->text); offset++) {
    const Op *op = analysis_locate(document->analysis, offset).op;
    if (op && one->language->fallback_reason(op).size)
      return one->language->fallback_reason(op);
  }
  return STR("");
}

static bool reads_as_meant(const Case *one, const Marks *marks, const Document *document) {
  Str reason = first_fallback(one, document);
  if (str_ends_with(str_of(one->title), "(falls back)"))
    return EXPECT_MESSAGE(reason.size, "%s: %s: no reader gave up", one->path, one->title);
  return EXPECT_MESSAGE(marks->count || !reason.size, "%s: %s: a reader gave up: %.*s", one->path,
                        one->title, STR_ARG(reason));
}

static bool run_case(Cases *cases, const Case *one, const Variant *variant) {
  Buffer text = {0};
  Marks marks = {0};
  buffer_add_string(&text, variant->prefix);
  case_unmark(cases, one, variant->line_break, &text, &marks);
  while (variant->trimmed && str_ends_with(buffer_str(&text), "\n"))
    buffer_truncate(&text, text.size - 1);
  Document *document = document_new(one->language, buffer_str(&text), NULL, variant->segment_bytes);
  document_update(document, NULL);
  const char *problem = analysis_self_check(document->analysis);
  Buffer report = {0};
  describe(&marks, document, &report);
  bool passed =
      EXPECT_MESSAGE(!problem && agree(cases, one, &marks, document), "%s: %s (%s)\n%s", one->path,
                     one->title, variant->name, problem ? problem : report.data);
  if (variant == VARIANTS)
    passed &= reads_as_meant(one, &marks, document);
  buffer_free(&report);
  document_free(document);
  vec_free(&marks);
  buffer_free(&text);
  return passed;
}

int main(int argc, char **argv) {
  Cases cases = cases_read(argc > 1 ? argv[1] : "");
  VEC_EACH (one, &cases.list)
    EACH (variant, VARIANTS, COUNT_OF(VARIANTS))
      if (!run_case(&cases, one, variant))
        break;
  cases_free(&cases);
  return test_result();
}
