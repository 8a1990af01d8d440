// What a team has decided about diagnostics: in its project file, and in comments.
#pragma once

#include "base/vec.h"
#include "ir/diagnostic.h"
#include "text/text.h"

// The severity of what is not shown at all.
#define SEVERITY_OFF ((Severity)0)

typedef struct {
  const DiagnosticKind *kind;
  Severity severity;
} SeverityRule;

// A zeroed one changes nothing.
typedef struct {
  VEC(SeverityRule) rules;
  bool silent; // the document is excluded
} Policy;

// The severity of a diagnostic that would have `usual`. `policy` may be NULL.
Severity policy_severity(const Policy *policy, const DiagnosticKind *kind, Severity usual);

// Whether a comment `ir-lsp: ignore CODE, CODE…` ends the line, or is all of the line above.
bool comment_suppresses(const Text *text, uint32_t line, const DiagnosticKind *kind);
