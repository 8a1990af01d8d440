#include "workspace/document.h"

#include "analysis/cancellation.h"
#include "analysis/explain.h"
#include "base/trace.h"
#include "logs/excuses.h"
#include "workspace/test_document.h"

Document *document_of_text(const Language *language, Text *text, const void *environment,
                           uint32_t segment_bytes) {
  Document *document = xcalloc(1, sizeof *document);
  document->language = language;
  document->text = text;
  document->analysis = analysis_new(language, document->text, environment, segment_bytes);
  document->may_be_test = true;
  return document;
}

Document *document_new(const Language *language, Str content, const void *environment,
                       uint32_t segment_bytes) {
  return document_of_text(language, text_new(content), environment, segment_bytes);
}

void document_free(Document *document) {
  if (!document)
    return;
  test_document_free(document->test);
  source_index_clear(&document->sources);
  vec_free(&document->diagnostics);
  analysis_free(document->analysis);
  edit_log_free(&document->edit_log);
  text_free(document->text);
  free(document);
}

void document_replace(Document *document, Span span, Str replacement) {
  // Narrowing may shift an edit among equal lines, and so mistake which of them is new.
  edit_log_add(&document->edit_log, span, (uint32_t)replacement.size);
  text_narrow(document->text, &span, &replacement);
  if (span_size(span) == 0 && replacement.size == 0)
    return;
  text_replace(document->text, span, replacement);
  analysis_note_edit(document->analysis, span, (uint32_t)replacement.size);
  if (!document->may_be_test)
    document->may_be_test =
        lit_may_be_test(document->text, (Span){span.start, span.start + replacement.size});
}

void document_move(Document *document, TextOrigin origin) {
  TextOrigin old = text_origin(document->text);
  if (origin.offset == old.offset && origin.line == old.line)
    return;
  edit_log_add(&document->edit_log, (Span){0, old.offset}, origin.offset);
  text_move(document->text, origin);
  analysis_note_move(document->analysis, origin.offset - old.offset);
}

bool document_update(Document *document, Progress *progress) {
  source_index_clear(&document->sources);
  Counters before = *analysis_counters(document->analysis);
  if (!analysis_update(document->analysis, progress))
    return false;
  verify(document->analysis, document->policy, &document->diagnostics);
  excuse_compiler_output(document->analysis, &document->diagnostics);
  if (tracing)
    explain_work(document->analysis, &before);
  return !document->may_be_test || document->is_part || test_document_update(document, progress);
}

void document_serve(Document *document, Progress *request) {
  analysis_serve(document->analysis, request);
  if (document->test)
    VEC_EACH (part, &document->test->parts)
      analysis_serve((*part)->analysis, request);
}
