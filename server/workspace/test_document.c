#include "workspace/test_document.h"

#include "analysis/lookup.h"
#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "verify/catalogue.h"

static void drop_parts_from(TestDocument *test, uint32_t first) {
  while (test->parts.count > first)
    document_free(vec_pop(&test->parts));
}

void test_document_free(TestDocument *test) {
  if (!test)
    return;
  drop_parts_from(test, 0);
  vec_free(&test->parts);
  vec_free(&test->inputs);
  lit_test_free(test->lit);
  free(test);
}

// A part is kept across edits while it has the same place among the others, and the same language.
static Document *renew_part(Document *document, uint32_t index) {
  TestDocument *test = document->test;
  const TestInput *input = &test->inputs.items[index];
  const void *environment = analysis_environment(document->analysis);
  Buffer text = {0};
  TextOrigin origin = lit_input_text(test->lit, input, &text);
  if (index < test->parts.count &&
      (test->parts.items[index]->language != input->language ||
       analysis_environment(test->parts.items[index]->analysis) != environment))
    drop_parts_from(test, index);
  if (index == test->parts.count)
    vec_push(&test->parts,
             document_new(input->language, buffer_str(&text), environment, DEFAULT_SEGMENT_BYTES));
  Document *part = test->parts.items[index];
  document_move(part, origin);
  Span changed = {origin.offset, text_size(part->text)};
  Str replacement = buffer_str(&text);
  text_narrow(part->text, &changed, &replacement);
  if (span_size(changed) || replacement.size)
    document_replace(part, changed, replacement);
  part->policy = document->policy;
  part->is_part = true;
  buffer_free(&text);
  return part;
}

static void hold_to_limit(Document *document) {
  TestInputs *inputs = &document->test->inputs;
  if (inputs->count <= LIMIT_TEST_INPUTS)
    return;
  uint32_t start = inputs->items[LIMIT_TEST_INPUTS].span.start;
  vec_push(&document->diagnostics,
           (Diagnostic){.kind = DIAG_LIMIT,
                        .severity = SEVERITY_INFORMATION,
                        .span = {start, start},
                        .message =
                            "the test has too many parts, so those from here on are not analysed"});
  inputs->count = LIMIT_TEST_INPUTS;
}

static bool update_parts(Document *document, Progress *progress) {
  TestDocument *test = document->test;
  document->diagnostics.count = 0;
  hold_to_limit(document);
  drop_parts_from(test, test->inputs.count);
  for (uint32_t i = 0; i < test->inputs.count; i++) {
    Document *part = renew_part(document, i);
    if (!document_update(part, progress))
      return false;
    lit_excuse_errors(test->lit, &test->inputs.items[i], part->analysis,
                      document->keeps_negative_errors, &part->diagnostics);
    VEC_EACH (diagnostic, &part->diagnostics)
      if (document->diagnostics.count < LIMIT_DIAGNOSTICS + LIMIT_HINTS)
        vec_push(&document->diagnostics, *diagnostic);
  }
  return true;
}

bool test_document_update(Document *document, Progress *progress) {
  LitTest *lit = lit_test_read(document->text);
  document->may_be_test = lit != NULL;
  if (!lit) {
    test_document_free(document->test);
    document->test = NULL;
    return true;
  }
  if (!document->test)
    document->test = xcalloc(1, sizeof *document->test);
  TestDocument *test = document->test;
  lit_test_free(test->lit);
  test->lit = lit;
  test->inputs.count = 0;
  lit_find_inputs(lit, document->language, &test->inputs);
  if (test->inputs.count == 1 && !lit_input_stands_apart(lit, test->inputs.items)) {
    drop_parts_from(test, 0);
    lit_excuse_errors(lit, test->inputs.items, document->analysis, document->keeps_negative_errors,
                      &document->diagnostics);
  } else if (!update_parts(document, progress)) {
    return false;
  }
  verify_merge(document->analysis, document->policy, &lit->warnings, &document->diagnostics);
  return true;
}

Document *test_document_of_input(Document *document, uint32_t input) {
  return document->test->parts.count ? document->test->parts.items[input] : document;
}

static uint32_t input_at(const TestDocument *test, uint32_t offset) {
  for (uint32_t i = test->inputs.count; i > 0; i--)
    if (span_touches(test->inputs.items[i - 1].span, offset))
      return i - 1;
  return LIT_NONE;
}

Document *test_document_at(Document *document, uint32_t offset) {
  uint32_t input = input_at(document->test, offset);
  return input == LIT_NONE ? NULL : test_document_of_input(document, input);
}

Span test_document_module_at(Document *document, uint32_t offset) {
  uint32_t input = input_at(document->test, offset);
  Analysis *analysis = test_document_of_input(document, input)->analysis;
  const Region *root = region_root(analysis_locate(analysis, offset).region);
  // A root ends with its last statement, but the checks for it may come after that.
  Span module = {region_place(root).start, UINT32_MAX};
  for (uint32_t i = 1; i < analysis_root_count(analysis); i++)
    if (analysis_root(analysis, i - 1) == root)
      module.end = region_place(analysis_root(analysis, i)).start;
  return span_within(module, document->test->inputs.items[input].span);
}
