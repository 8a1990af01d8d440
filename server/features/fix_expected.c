// Marks an error as one that a test expects.
#include "features/fixer.h"

#include "verify/catalogue.h"

// A compiler's parser names the token that is wrong, but its verifier names the operation.
static uint32_t place_to_expect(const Diagnostic *diagnostic) {
  static const DiagnosticKind *const VERIFIED[] = {
      DIAG_ARITY,           DIAG_ATTRIBUTE,        DIAG_CALL_SIGNATURE,  DIAG_DOMINANCE,
      DIAG_ISOLATION,       DIAG_OPERATION_RULE,   DIAG_RETURN_MISMATCH, DIAG_SUCCESSOR_ARGUMENTS,
      DIAG_TYPE_CONSTRAINT, DIAG_UNDEFINED_SYMBOL, DIAG_WRONG_KIND,
  };
  for (size_t i = 0; i < COUNT_OF(VERIFIED); i++)
    if (diagnostic->kind == VERIFIED[i])
      return diagnostic->op_start;
  return diagnostic->span.start;
}

void fix_by_expecting(Fixer *fixer) {
  Edit edit;
  uint32_t line = text_line_of(fixer->text, place_to_expect(fixer->diagnostic));
  if (fixer->language->add_expected_error && fixer->diagnostic->severity == SEVERITY_ERROR &&
      fixer->language->add_expected_error(fixer->text, line, fixer->diagnostic->message,
                                          fixer->arena, &edit))
    fixer_propose(fixer, edit, "Mark this error as expected");
}
