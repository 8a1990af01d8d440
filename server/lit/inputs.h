// What the tools of a test take for IR, and what the RUN lines expect of it.
#pragma once

#include "lit/test.h"

// A word that `sed` replaces before the text is read.
typedef struct {
  Str word, replacement;
} Placeholder;

// The whole file, a part that split-file writes, or what lies between two custom markers.
typedef struct {
  Span span;
  const Language *language;
  bool ignores_markers;      // `// -----` is only a comment in it
  bool is_negative;          // its tools have to fail on it, or are told not to verify it
  bool is_rewritten;         // they read it only after changes that are not known
  bool verifies_diagnostics; // its errors are held to `expected-error` comments
  const Placeholder *placeholders;
  uint32_t placeholder_count;
} TestInput;

typedef VEC(TestInput) TestInputs;

// Appends the inputs in the order of the text. `language` is the file's. Parts in a language that
// the server does not know are left out.
void lit_find_inputs(LitTest *test, const Language *language, TestInputs *out);

// Whether the input has to be analysed from a text of its own, and that text with its place in
// the file. It starts with the line break before the input.
bool lit_input_stands_apart(const LitTest *test, const TestInput *input);
TextOrigin lit_input_text(const LitTest *test, const TestInput *input, Buffer *out);

// Takes what `analysis` of the input has found, and drops or softens what does not fail the test.
void lit_excuse_errors(const LitTest *test, const TestInput *input, Analysis *analysis,
                       bool keeps_negative_errors, Diagnostics *diagnostics);
