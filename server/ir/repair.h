// The quick fixes that a language proposes for its own diagnostics. They are asked for only when an
// editor wants them, so the hook may read the whole model. Each is tried on the model before it is
// offered, and is dropped unless its diagnostic goes and no new one comes.
#pragma once

#include "ir/model.h"

// One replacement, in document offsets.
typedef struct {
  Span span;
  const char *text; // in a fix, lines end in `\n` whatever the document uses
} Edit;

typedef VEC(Edit) Edits;

typedef struct {
  const char *title;
  Edits edits;
} Repair;

typedef struct {
  Arena *arena; // for titles and texts
  // The diagnostic.
  const DiagnosticKind *kind;
  const char *message;
  Span span;      // in the document
  const Op *op;   // at its start; never NULL
  const Ref *ref; // likewise, or NULL
  VEC(Repair) found;
} Repairs;

// Proposes a fix with one edit. `title` reads like "Add OpCapability Int64".
static inline void repairs_add(Repairs *repairs, const char *title, Edit edit) {
  vec_push(&repairs->found, (Repair){.title = title});
  vec_push(&vec_last(&repairs->found).edits, edit);
}
