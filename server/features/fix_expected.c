// Marks an error as one that a test expects. The comments go where `mlir-opt --verify-diagnostics`
// reports the error and its note, which is not always where we do.
#include "features/fixer.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "verify/catalogue.h"

typedef enum {
  NOWHERE,
  AT_TOKEN,     // that our diagnostic is on
  AT_OPERATION, // its name
  AT_RELATED_TOKEN,
  AT_RELATED_OPERATION, // for a block's argument, the operation that has the block
  AT_ISOLATED_OPERATION,
} Place;

// The compiler's parser names the token that is wrong, but its verifier names the operation. Kinds
// that are not listed are the parser's, and have no note.
static const struct Report {
  const DiagnosticKind *kind;
  const char *words; // of our message, if the row is for only some of the kind
  Place error, note;
} REPORTS[] = {
    {DIAG_TYPE_MISMATCH, NULL, AT_TOKEN, AT_RELATED_TOKEN},
    {DIAG_REDEFINED_VALUE, NULL, AT_TOKEN, AT_RELATED_TOKEN},
    {DIAG_INVALID_CONSTANT, "decimal point", AT_TOKEN, AT_TOKEN},
    {DIAG_REDEFINED_SYMBOL, NULL, AT_OPERATION, AT_RELATED_OPERATION},
    {DIAG_DOMINANCE, NULL, AT_OPERATION, AT_RELATED_OPERATION},
    {DIAG_ISOLATION, NULL, AT_OPERATION, AT_ISOLATED_OPERATION},
    {DIAG_MISSING_TERMINATOR, "must end with", AT_OPERATION, AT_OPERATION},
    {DIAG_MISSING_TERMINATOR, NULL, AT_OPERATION, NOWHERE},
    {DIAG_CALL_SIGNATURE, "the call gives", AT_OPERATION, AT_OPERATION},
    {DIAG_CALL_SIGNATURE, NULL, AT_OPERATION, NOWHERE},
    {DIAG_ARITY, NULL, AT_OPERATION, NOWHERE},
    {DIAG_ATTRIBUTE, NULL, AT_OPERATION, NOWHERE},
    {DIAG_OPERATION_RULE, NULL, AT_OPERATION, NOWHERE},
    {DIAG_RETURN_MISMATCH, NULL, AT_OPERATION, NOWHERE},
    {DIAG_SUCCESSOR_ARGUMENTS, NULL, AT_OPERATION, NOWHERE},
    {DIAG_TYPE_CONSTRAINT, NULL, AT_OPERATION, NOWHERE},
    {DIAG_UNDEFINED_SYMBOL, NULL, AT_OPERATION, NOWHERE},
    {DIAG_WRONG_KIND, NULL, AT_OPERATION, NOWHERE},
};

static struct Report report_for(const Diagnostic *diagnostic) {
  EACH (report, REPORTS, COUNT_OF(REPORTS))
    if (report->kind == diagnostic->kind &&
        (!report->words || strstr(diagnostic->message, report->words)))
      return *report;
  return (struct Report){.error = AT_TOKEN, .note = NOWHERE};
}

static const Op *related_operation(const Fixer *fixer) {
  Located related = analysis_locate(fixer->analysis, fixer->diagnostic->note_span.start);
  const Op *op = related.def ? related.def->op : related.op;
  return op && op->flags & (OP_LABEL | OP_PARAMETERS) ? op_parent(op) : op;
}

// Returns false if there is no such place.
static bool find_line(const Fixer *fixer, Place place, uint32_t *line) {
  const Diagnostic *diagnostic = fixer->diagnostic;
  if (place == NOWHERE || (place >= AT_RELATED_TOKEN && !diagnostic->note))
    return false;
  uint32_t offset = place == AT_TOKEN       ? diagnostic->span.start
                    : place == AT_OPERATION ? diagnostic->op_start
                                            : diagnostic->note_span.start;
  const Op *op = NULL;
  if (place == AT_RELATED_OPERATION)
    op = related_operation(fixer);
  const Region *isolated = region_enclosing(fixer->cursor.located.region, REGION_ISOLATED);
  if (place == AT_ISOLATED_OPERATION && isolated)
    op = isolated->parent;
  *line = text_line_of(fixer->text, op ? op_place(op, op->name).start : offset);
  return true;
}

void fix_by_expecting(Fixer *fixer) {
  if (!fixer->language->add_expectation || fixer->diagnostic->severity != SEVERITY_ERROR)
    return;
  struct Report report = report_for(fixer->diagnostic);
  Edits edits = {0};
  Edit edit;
  uint32_t line;
  if (!find_line(fixer, report.error, &line) ||
      !fixer->language->add_expectation(fixer->text, line, "error", fixer->arena, &edit))
    return;
  vec_push(&edits, edit);
  if (find_line(fixer, report.note, &line) &&
      fixer->language->add_expectation(fixer->text, line, "note", fixer->arena, &edit))
    vec_push(&edits, edit);
  fixer_propose_all(fixer, edits, "Mark this error as expected");
}
