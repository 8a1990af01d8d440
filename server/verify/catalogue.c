#include "verify/catalogue.h"

#define DEFINE_DIAGNOSTIC(name, code, severity, flags)                                             \
  const DiagnosticKind DIAG_##name[1] = {{code, SEVERITY_##severity, flags}};
DIAGNOSTIC_CATALOGUE(DEFINE_DIAGNOSTIC)
