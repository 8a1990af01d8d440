// Gathers the fixes that are proposed for diagnostics, and keeps those that pass their trial.
#include "features/fixer.h"

#include "features/renumber.h"
#include "verify/catalogue.h"

enum { MOST_DIAGNOSTICS = 20, MOST_TRIED_RENUMBERINGS = 1000 };

static void propose_renumbering(Fixer *fixer) {
  Edits edits = {0};
  const char *refusal =
      renumber_function(fixer->document, fixer->cursor.offset, fixer->arena, &edits);
  if (refusal) {
    Fix fix = {.title = arena_format(fixer->arena, "Cannot renumber: %s", refusal),
               .problem = fixer->problem,
               .needs_no_trial = true};
    vec_push(fixer->out, fix);
  }
  // Renumbering changes no meaning, and trying it in a large function would read all of that again.
  bool is_large = edits.count > MOST_TRIED_RENUMBERINGS;
  fixer_propose_all(fixer, edits, "Renumber the values of this function");
  if (is_large)
    vec_last(fixer->out).needs_no_trial = true;
}

static void fix_repeated_number(Fixer *fixer) {
  if (is_on_numbered_name(fixer->analysis, fixer->cursor.offset))
    propose_renumbering(fixer);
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
    fixer_propose_all(fixer, repair->edits, repair->title);
  vec_free(&repairs.found);
}

// For each kind of diagnostic, the likeliest first.
static const struct {
  const DiagnosticKind *kind;
  void (*propose)(Fixer *fixer);
} REMEDIES[] = {
    {DIAG_SYNTAX, fix_spelling},
    {DIAG_OPERATION_SYNTAX, fix_spelling},
    {DIAG_UNKNOWN_OPERATION, fix_spelling},
    {DIAG_MISTYPED_OPERATION, fix_spelling},
    {DIAG_ATTRIBUTE, fix_spelling},
    {DIAG_INVALID_TYPE, fix_spelling},
    {DIAG_UNDEFINED_VALUE, fix_enclosed_value},
    {DIAG_UNDEFINED_VALUE, fix_undefined_name},
    {DIAG_UNDEFINED_BLOCK, fix_undefined_name},
    {DIAG_UNDEFINED_BLOCK, fix_missing_block},
    {DIAG_UNDEFINED_SYMBOL, fix_undefined_name},
    {DIAG_UNDEFINED_SYMBOL, fix_missing_function},
    {DIAG_UNDEFINED_ALIAS, fix_undefined_name},
    {DIAG_REDEFINED_VALUE, fix_repeated_number},
    {DIAG_REDEFINED_BLOCK, fix_repeated_number},
    {DIAG_NUMBERING, propose_renumbering},
    {DIAG_DOMINANCE, fix_dominance},
    {DIAG_FORWARD_REFERENCE, fix_dominance},
    {DIAG_TYPE_MISMATCH, fix_stated_type},
    {DIAG_TYPE_MISMATCH, fix_by_cast},
    {DIAG_RETURN_MISMATCH, fix_passed_value},
    {DIAG_CALL_SIGNATURE, fix_passed_value},
    {DIAG_PHI_MISSING_ENTRY, fix_missing_entries},
    {DIAG_TRIVIAL_PHI, fix_trivial_phi},
    {DIAG_UNUSED_RESULT, fix_unused_value},
    {DIAG_UNREACHABLE_BLOCK, fix_unreachable_block},
};

static Fixer fixer_at(const Document *document, uint32_t offset, Arena *arena, Fixes *out) {
  static const Rewriter NO_REWRITER;
  const Language *language = document->language;
  return (Fixer){.document = document,
                 .analysis = document->analysis,
                 .language = language,
                 .rewriter = language->rewriter ? language->rewriter : &NO_REWRITER,
                 .text = document->text,
                 .cursor = cursor_at(document->analysis, offset),
                 .arena = arena,
                 .out = out};
}

static void propose_fixes(const Document *document, const Diagnostic *diagnostic, Arena *arena,
                          Fixes *out) {
  Fixer fixer = fixer_at(document, diagnostic->span.start, arena, out);
  fixer.diagnostic = diagnostic;
  fixer.problem = (Problem){diagnostic->kind, diagnostic->span.start};
  EACH (remedy, REMEDIES, COUNT_OF(REMEDIES)) {
    // Only one of the fixes will be applied, so they may use the same names.
    map_clear(&fixer.new_names);
    if (remedy->kind == diagnostic->kind && fixer.cursor.located.op)
      remedy->propose(&fixer);
  }
  ask_language(&fixer);
  fix_by_expecting(&fixer);
  map_free(&fixer.new_names);
}

// Errors come before hints, and those at the cursor before the others of its line.
static unsigned rank_of(const Diagnostic *diagnostic, Span span) {
  return 2 * (diagnostic->severity == SEVERITY_HINT) + !span_touches(diagnostic->span, span.start);
}

static Fixes propose_on_lines(const Document *document, Span span, Arena *arena) {
  enum { RANKS = 4 };
  const Text *text = document->text;
  Span lines = {text_line(text, text_line_of(text, span.start)).start,
                text_line(text, text_line_of(text, span.end)).end};
  Fixes proposed = {0};
  uint32_t count = 0;
  for (unsigned rank = 0; rank < RANKS; rank++) {
    VEC_EACH (diagnostic, &document->diagnostics) {
      if (count == MOST_DIAGNOSTICS || !span_touches(lines, diagnostic->span.start) ||
          rank_of(diagnostic, span) != rank)
        continue;
      propose_fixes(document, diagnostic, arena, &proposed);
      count++;
    }
  }
  return proposed;
}

static bool is_needless(const Fix *fix, const Fixes *offered) {
  VEC_EACH (other, offered) {
    if (strcmp(other->title, fix->title) == 0)
      return true;
    if (fix->is_fallback && !other->is_fallback && problems_equal(other->problem, fix->problem))
      return true;
  }
  return false;
}

void find_fixes(Document *document, Span span, Arena *arena, Fixes *out) {
  Fixes proposed = propose_on_lines(document, span, arena);
  if (proposed.count == 0)
    return;
  Trials trials = trials_start(document);
  VEC_EACH (fix, &proposed) {
    if (!is_needless(fix, out) &&
        (fix->needs_no_trial ||
         (!trials_are_spent(&trials) && trial_mends(&trials, &fix->edits, fix->problem))))
      vec_push(out, *fix);
    else
      vec_free(&fix->edits);
  }
  trials_finish(&trials);
  vec_free(&proposed);
}

void find_renumbering(const Document *document, uint32_t offset, Arena *arena, Fixes *out) {
  Fixes proposed = {0};
  Fixer fixer = fixer_at(document, offset, arena, &proposed);
  propose_renumbering(&fixer);
  if (proposed.count > 0 && !is_needless(proposed.items, out))
    vec_push(out, vec_pop(&proposed));
  fixes_free(&proposed);
}

void fixes_free(Fixes *fixes) {
  VEC_EACH (fix, fixes)
    vec_free(&fix->edits);
  vec_free(fixes);
}
