// Reads the marked documents of tests/cases/LANGUAGE-ID/*.cases. tests/README.md has the format.
#pragma once

#include "workspace/document.h"

typedef struct {
  const char *code;
  const char *words; // that the message must hold
  Span span;
} Mark;

typedef struct {
  const Language *language;
  const char *path, *title;
  Str file;   // all of it, with marks
  Str marked; // this case
} Case;

typedef struct {
  VEC(Case) list;
  Arena arena;
} Cases;

typedef VEC(Mark) Marks;

// Those whose path holds `filter`, in a fixed order.
Cases cases_read(const char *filter);
void cases_free(Cases *cases);
// Appends the text without its marks, with `line_break` for each line feed.
void case_unmark(Cases *cases, const Case *one, const char *line_break, Buffer *text, Marks *marks);

// One line for each diagnostic, with all that a client would see of it.
void print_diagnostics(const Document *document, Buffer *out);
