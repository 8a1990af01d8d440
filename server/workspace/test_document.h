// What a document has in addition if it is a lit test.
#pragma once

#include "lit/inputs.h"
#include "workspace/document.h"

struct TestDocument {
  LitTest *lit;
  TestInputs inputs;
  // One for each input, unless the only input is the document as it stands. Each has the offsets
  // and lines of the whole document, so nothing that it answers has to be moved.
  VEC(Document *) parts;
};

// The last step of document_update. It makes, renews or frees `document->test`.
bool test_document_update(Document *document, Progress *progress);
void test_document_free(TestDocument *test);

// The document that analyses an input of a test, which may be the test's own.
Document *test_document_of_input(Document *document, uint32_t input);
// The same for the input at `offset`; NULL outside all of them.
Document *test_document_at(Document *document, uint32_t offset);
// The module of an input that lies around `offset`, between its markers.
Span test_document_module_at(Document *document, uint32_t offset);

// What lies of `span` in `input`; empty if nothing does.
static inline Span span_within(Span span, Span input) {
  uint32_t start = span.start > input.start ? span.start : input.start;
  uint32_t end = span.end < input.end ? span.end : input.end;
  return start < end ? (Span){start, end} : (Span){input.start, input.start};
}
