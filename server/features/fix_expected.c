// Marks an error as one that a test expects. The comments go where `mlir-opt --verify-diagnostics`
// reports the error and its note, which is not always where we do.
#include "features/fixer.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "verify/catalogue.h"

#include <ctype.h>

typedef enum {
  NOWHERE,
  AT_TOKEN,     // that our diagnostic is on
  AT_OPERATION, // its name
  AT_TOKEN_BEFORE,
  AT_RELATED_TOKEN,     // this and the rest need a related place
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
    {DIAG_SYNTAX, "expected `", AT_TOKEN_BEFORE, NOWHERE},
    {DIAG_OPERATION_SYNTAX, "`, found", AT_TOKEN_BEFORE, NOWHERE},
    {DIAG_OPERATION_SYNTAX, "a region, found", AT_TOKEN_BEFORE, NOWHERE},
    {DIAG_OPERATION_SYNTAX, "name of an attribute, found", AT_TOKEN_BEFORE, NOWHERE},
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

static uint32_t end_of_token_before(const Text *text, uint32_t offset) {
  while (offset > 0 && isspace((unsigned char)text_byte(text, offset - 1)))
    offset--;
  return offset;
}

static const Op *isolated_operation(const Fixer *fixer) {
  const Region *isolated = region_enclosing(fixer->cursor.located.region, REGION_ISOLATED);
  return isolated ? isolated->parent : NULL;
}

static uint32_t offset_of(const Fixer *fixer, Place place) {
  const Diagnostic *diagnostic = fixer->diagnostic;
  if (place == AT_TOKEN)
    return diagnostic->span.start;
  if (place == AT_OPERATION)
    return diagnostic->op_start;
  if (place == AT_TOKEN_BEFORE)
    return end_of_token_before(fixer->text, diagnostic->span.start);
  const Op *op = place == AT_RELATED_OPERATION    ? related_operation(fixer)
                 : place == AT_ISOLATED_OPERATION ? isolated_operation(fixer)
                                                  : NULL;
  return op ? op_place(op, op->name).start : diagnostic->note_span.start;
}

static bool add_expectation(const Fixer *fixer, Place place, const char *severity, Edits *out) {
  if (place == NOWHERE || (place >= AT_RELATED_TOKEN && !fixer->diagnostic->note))
    return false;
  uint32_t line = text_line_of(fixer->text, offset_of(fixer, place));
  Edit edit;
  bool added = fixer->language->add_expectation(fixer->text, line, severity, fixer->arena, &edit);
  if (added)
    vec_push(out, edit);
  return added;
}

void fix_by_expecting(Fixer *fixer) {
  if (!fixer->language->add_expectation || fixer->diagnostic->severity != SEVERITY_ERROR)
    return;
  struct Report report = report_for(fixer->diagnostic);
  Edits edits = {0};
  if (add_expectation(fixer, report.error, "error", &edits))
    add_expectation(fixer, report.note, "note", &edits);
  fixer_propose_all(fixer, edits, "Mark this error as expected");
}
