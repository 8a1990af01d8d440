#include "verify/expected_errors.h"

#include "analysis/lookup.h"
#include "analysis/state.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "verify/catalogue.h"

enum { MOST_HEADER_LINES = 16 };

static bool is_among(const DiagnosticKind *kind, const DiagnosticKind *const *kinds) {
  while (*kinds && *kinds != kind)
    kinds++;
  return *kinds;
}

static bool can_be_expected(const Diagnostic *diagnostic) {
  return diagnostic->kind->severity == SEVERITY_ERROR && diagnostic->kind != DIAG_LIMIT;
}

static bool is_expected_at(const Analysis *analysis, uint32_t offset) {
  return analysis->language->expects_error(analysis->text, text_line_of(analysis->text, offset));
}

// On any line of the operation up to its first region.
static bool is_expected_on(const Analysis *analysis, const Op *op) {
  if (!op || op->flags & OP_HIDDEN)
    return false;
  Span header = op_place(op, op->span);
  if (op->region_count)
    header.end = region_place(op->regions).start;
  uint32_t first = text_line_of(analysis->text, header.start);
  uint32_t last = text_line_of(analysis->text, header.end);
  for (uint32_t line = first; line <= last && line - first < MOST_HEADER_LINES; line++)
    if (analysis->language->expects_error(analysis->text, line))
      return true;
  return false;
}

// How a region begins and ends is a matter of its operation and its terminator together, and the
// compiler may blame either.
static bool is_expected_on_region(const Analysis *analysis, const Diagnostic *diagnostic,
                                  const Op *op) {
  static const DiagnosticKind *const OF_REGIONS[] = {DIAG_MISSING_TERMINATOR,
                                                     DIAG_MISPLACED_TERMINATOR,
                                                     DIAG_BRANCH_TO_ENTRY,
                                                     DIAG_ENTRY_ARGUMENTS,
                                                     DIAG_RETURN_MISMATCH,
                                                     DIAG_PLACEMENT,
                                                     NULL};
  static const DiagnosticKind *const OF_TERMINATORS[] = {DIAG_ARITY, DIAG_TYPE_CONSTRAINT,
                                                         DIAG_OPERATION_RULE, NULL};
  bool of_region = is_among(diagnostic->kind, OF_REGIONS) ||
                   (op->flags & OP_TERMINATOR && is_among(diagnostic->kind, OF_TERMINATORS));
  if (!of_region)
    return false;
  if (is_expected_on(analysis, op_parent(op)))
    return true;
  if (diagnostic->kind != DIAG_ENTRY_ARGUMENTS)
    return false;
  return is_expected_on(analysis, region_last(op->region_count ? op->regions : op_region(op)));
}

// A test names the line that its own tool reports, which may be another one than ours.
static bool is_expected(Analysis *analysis, const Diagnostic *diagnostic) {
  if (is_expected_at(analysis, diagnostic->span.start) ||
      is_expected_at(analysis, diagnostic->op_start) ||
      (diagnostic->note && is_expected_at(analysis, diagnostic->note_span.start)))
    return true;
  const Op *op = analysis_locate(analysis, diagnostic->span.start).op;
  return op && (is_expected_on(analysis, op) || is_expected_on_region(analysis, diagnostic, op));
}

void soften_expected_errors(Analysis *analysis, Diagnostics *diagnostics) {
  if (!analysis->models_expecting_errors)
    return;
  VEC_EACH (diagnostic, diagnostics)
    if (can_be_expected(diagnostic) && is_expected(analysis, diagnostic))
      diagnostic->severity = SEVERITY_HINT;
}

static bool is_of_parser(const Diagnostic *diagnostic) {
  static const DiagnosticKind *const OF_PARSER[] = {
      DIAG_SYNTAX,          DIAG_OPERATION_SYNTAX, DIAG_UNCLOSED_REGION, DIAG_UNOPENED_REGION,
      DIAG_REDEFINED_VALUE, DIAG_REDEFINED_BLOCK,  DIAG_REDEFINED_ALIAS, DIAG_TYPE_MISMATCH,
      DIAG_INVALID_TYPE,    DIAG_INVALID_CONSTANT, DIAG_RESULT_NUMBER,   NULL};
  return is_among(diagnostic->kind, OF_PARSER);
}

// Functions are verified each on its own. But after an error of the parser nothing more is parsed,
// no name is missed, and nothing is verified.
static void soften_hidden_by(Analysis *analysis, const Diagnostic *expected,
                             Diagnostics *diagnostics) {
  const Region *region = analysis_locate(analysis, expected->span.start).region;
  const Region *body = region_enclosing(region, REGION_FUNCTION);
  Span module = region_place(region_root(region));
  Span function = body ? op_place(body->parent, body->parent->span) : module;
  VEC_EACH (other, diagnostics) {
    bool is_parsed_before = is_of_parser(other) && other->span.start < expected->span.start;
    Span hidden = is_of_parser(expected) && !is_parsed_before ? module : function;
    if (can_be_expected(other) && span_touches(hidden, other->span.start))
      other->severity = SEVERITY_HINT;
  }
}

void soften_unreached_errors(Analysis *analysis, Diagnostics *diagnostics) {
  Diagnostics expected = {0};
  VEC_EACH (diagnostic, diagnostics)
    if (can_be_expected(diagnostic) && diagnostic->severity == SEVERITY_HINT)
      vec_push(&expected, *diagnostic);
  VEC_EACH (diagnostic, &expected)
    soften_hidden_by(analysis, diagnostic, diagnostics);
  vec_free(&expected);
}
