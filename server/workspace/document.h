// One document: its text, its analysis and its diagnostics. One thread at a time may use it.
#pragma once

#include "text/edit_log.h"
#include "verify/verify.h"
#include "workspace/source_index.h"

typedef struct TestDocument TestDocument; // test_document.h

typedef struct {
  const Language *language;
  Text *text;
  EditLog edit_log;
  Analysis *analysis;
  const Policy *policy;    // borrowed; may be NULL
  Diagnostics diagnostics; // as of the last update

  TestDocument *test;         // NULL unless it is a lit test, as of the last update
  bool may_be_test;           // whether the next update has to look
  bool is_part;               // of a test, and so no test itself
  bool keeps_negative_errors; // a test that has to fail shows them as errors, and not as hints
  SourceIndex sources;        // built on demand
} Document;

// Only copies `content`, which must be within LIMIT_DOCUMENT_BYTES. `environment` is borrowed.
Document *document_new(const Language *language, Str content, const void *environment,
                       uint32_t segment_bytes);
// The same, taking `text`.
Document *document_of_text(const Language *language, Text *text, const void *environment,
                           uint32_t segment_bytes);
void document_free(Document *document);

// Replaces text. The cost follows what really differs, however large `span` is.
void document_replace(Document *document, Span span, Str replacement);
// For a part of a file: see TextOrigin.
void document_move(Document *document, TextOrigin origin);
// Analyses and verifies what has changed. See analysis_update for the result and `progress`.
bool document_update(Document *document, Progress *progress);
// analysis_serve, for the document and its parts.
void document_serve(Document *document, Progress *request);
