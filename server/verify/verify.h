// Verification of a whole document.
#pragma once

#include "analysis/analysis.h"
#include "verify/policy.h"

// In document offsets.
typedef struct {
  const DiagnosticKind *kind;
  Severity severity; // may be milder than that of the kind
  Span span;
  uint32_t op_start; // of the name of the operation that it was found on, or else of `span`
  const char *message;
  const char *note; // NULL without a related place
  Span note_span;
} Diagnostic;

typedef VEC(Diagnostic) Diagnostics;

// After analysis_update: checks the operations that need it, and replaces the content of `out` by
// the diagnostics in the order of the text, up to LIMIT_DIAGNOSTICS and LIMIT_HINTS. The
// strings hold until the next update. `policy` may be NULL.
void verify(Analysis *analysis, const Policy *policy, Diagnostics *out);
// Adds diagnostics from elsewhere to those, in order, as far as the policy lets them through.
void verify_merge(const Analysis *analysis, const Policy *policy, const Diagnostics *more,
                  Diagnostics *out);
