#include "verify/catalogue.h"

#include <string.h>

#define DEFINE_DIAGNOSTIC(name, code, severity, flags)                                             \
  const DiagnosticKind DIAG_##name[1] = {{code, SEVERITY_##severity, flags}};
DIAGNOSTIC_CATALOGUE(DEFINE_DIAGNOSTIC)

const DiagnosticKind *diagnostic_with_code(const char *code) {
#define LIST_DIAGNOSTIC(name, code, severity, flags) DIAG_##name,
  static const DiagnosticKind *const KINDS[] = {DIAGNOSTIC_CATALOGUE(LIST_DIAGNOSTIC) NULL};
  const DiagnosticKind *const *kind = KINDS;
  while (*kind && strcmp((*kind)->code, code) != 0)
    kind++;
  return *kind;
}
