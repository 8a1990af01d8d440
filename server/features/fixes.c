#include "features/fixer.h"

#include "features/renumber.h"
#include "verify/catalogue.h"

void fixer_offer_all(Fixer *fixer, Edits edits, const char *title) {
  edits_settle(&edits);
  if (edits.count > 0)
    vec_push(fixer->out, (Fix){title, edits, fixer->diagnostic});
  else
    vec_free(&edits);
}

void fixer_offer(Fixer *fixer, Edit edit, const char *title) {
  Edits edits = {0};
  vec_push(&edits, edit);
  fixer_offer_all(fixer, edits, title);
}

static void offer_renumbering(Fixer *fixer) {
  static const char TITLE[] = "Renumber the values of this function";
  VEC_EACH (fix, fixer->out)
    if (fix->title == TITLE)
      return;
  Edits edits = {0};
  renumber_function(fixer->analysis, fixer->cursor.offset, fixer->arena, &edits);
  fixer_offer_all(fixer, edits, TITLE);
}

static void fix_repeated_number(Fixer *fixer) {
  if (is_on_numbered_name(fixer->analysis, fixer->cursor.offset))
    offer_renumbering(fixer);
}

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

static void offer_expected_error(Fixer *fixer) {
  Edit edit;
  uint32_t line = text_line_of(fixer->text, place_to_expect(fixer->diagnostic));
  if (fixer->language->add_expected_error && fixer->diagnostic->severity == SEVERITY_ERROR &&
      fixer->language->add_expected_error(fixer->text, line, fixer->diagnostic->message,
                                          fixer->arena, &edit))
    fixer_offer(fixer, edit, "Mark this error as expected");
}

static void ask_language(Fixer *fixer) {
  Repairs repairs = {.arena = fixer->arena,
                     .kind = fixer->diagnostic->kind,
                     .message = fixer->diagnostic->message,
                     .span = fixer->diagnostic->span,
                     .op = fixer->cursor.located.op,
                     .ref = fixer->cursor.located.ref};
  if (fixer->language->repair && repairs.op)
    fixer->language->repair(fixer->analysis, &repairs);
  VEC_EACH (repair, &repairs.found)
    fixer_offer_all(fixer, repair->edits, repair->title);
  vec_free(&repairs.found);
}

static const struct {
  const DiagnosticKind *kind;
  void (*fix)(Fixer *fixer);
} REMEDIES[] = {
    {DIAG_UNDEFINED_VALUE, fix_undefined_name},  {DIAG_UNDEFINED_BLOCK, fix_undefined_name},
    {DIAG_UNDEFINED_SYMBOL, fix_undefined_name}, {DIAG_UNDEFINED_ALIAS, fix_undefined_name},
    {DIAG_TYPE_MISMATCH, fix_stated_type},       {DIAG_PHI_MISSING_ENTRY, fix_missing_entries},
    {DIAG_TRIVIAL_PHI, fix_trivial_phi},         {DIAG_NUMBERING, offer_renumbering},
    {DIAG_REDEFINED_VALUE, fix_repeated_number}, {DIAG_REDEFINED_BLOCK, fix_repeated_number},
};

void find_fixes(Analysis *analysis, const Diagnostic *diagnostic, Arena *arena, Fixes *out) {
  Fixer fixer = {analysis,
                 analysis_language(analysis),
                 analysis_text(analysis),
                 diagnostic,
                 cursor_at(analysis, diagnostic->span.start),
                 arena,
                 out};
  for (size_t i = 0; i < COUNT_OF(REMEDIES); i++)
    if (REMEDIES[i].kind == diagnostic->kind && fixer.cursor.located.op)
      REMEDIES[i].fix(&fixer);
  ask_language(&fixer);
  offer_expected_error(&fixer);
}

void find_renumbering(Analysis *analysis, uint32_t offset, Arena *arena, Fixes *out) {
  Fixer fixer = {.analysis = analysis, .cursor.offset = offset, .arena = arena, .out = out};
  offer_renumbering(&fixer);
}

void fixes_free(Fixes *fixes) {
  VEC_EACH (fix, fixes)
    vec_free(&fix->edits);
  vec_free(fixes);
}
