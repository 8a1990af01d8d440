// The kinds of diagnostic. verify/catalogue.h lists them.
#pragma once

#include <stdbool.h>

// The values are those of LSP. Windows has a macro of the first name, with the same value.
#undef SEVERITY_ERROR
typedef enum { SEVERITY_ERROR = 1, SEVERITY_WARNING, SEVERITY_INFORMATION, SEVERITY_HINT } Severity;

enum {
  DIAGNOSTIC_FADES = 1 << 0, // editors fade the text out
  // Only a warning on an operation that is OP_OTHER_VERSION, or shares the version of two such.
  DIAGNOSTIC_VERSIONED = 1 << 1,
};

typedef struct {
  const char *code; // stable
  Severity severity;
  unsigned flags;
} DiagnosticKind;
