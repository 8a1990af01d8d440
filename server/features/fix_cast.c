// Converts a value to the type that its use states, or that a signature asks for.
#include "features/fixer.h"

#include "analysis/aliases.h"
#include "ir/place.h"

// `stated` is where the statement has to name the new type too, or is empty.
static void propose_casts(Fixer *fixer, const Ref *ref, const Term *to, Span stated) {
  const Op *op = fixer->cursor.located.op;
  const Def *def = ref_target(ref);
  if (!def || !fixer->rewriter->find_casts || ref->flags & REF_MARKER)
    return;
  const Term *from = def_type(def, ref->result);
  const char *from_text = fixer_type_text(fixer, def->op, from);
  const char *to_text = fixer_type_text(fixer, op, to);
  const Op *before = place_before_use(fixer->analysis, op, ref);
  if (!from_text || !to_text || !before)
    return;
  const char *casts[MOST_CASTS] = {0};
  fixer->rewriter->find_casts(op, analysis_resolve(fixer->analysis, def->op, from),
                              analysis_resolve(fixer->analysis, op, to), casts);
  if (!casts[0])
    return;
  // A phi needs its values at the ends of several blocks, and a signature has a type for each.
  bool serves_all = !(op->flags & OP_PHI) && to == ref->type;
  NewValue result = fixer_new_value(fixer, def, "cast", to_text);
  const char *value = fixer_ref_text(fixer, op, ref);
  for (uint32_t i = 0; result.name && i < MOST_CASTS && casts[i]; i++) {
    const char *statement = fixer->rewriter->write_cast(&result, casts[i], value, from_text);
    Edits edits = {0};
    vec_push(&edits, edit_inserting_before(fixer->text, before, statement, fixer->arena));
    if (span_size(stated))
      vec_push(&edits, (Edit){stated, to_text});
    EACH (same, op->refs, op->ref_count)
      if (same == ref || (serves_all && same->binding == ref->binding &&
                          same->result == ref->result && term_equal(same->type, ref->type)))
        vec_push(&edits, fixer_replacing_ref(fixer, op, same, result.name));
    fixer_propose_all(
        fixer, edits,
        arena_format(fixer->arena, "Convert %s to %s with %s", value, to_text, casts[i]));
  }
}

void fix_by_cast(Fixer *fixer) {
  const Ref *ref = fixer->cursor.located.ref;
  if (ref)
    propose_casts(fixer, ref, ref->type, (Span){0});
}

void fix_passed_value(Fixer *fixer) {
  const Op *op = fixer->cursor.located.op;
  if (!fixer->rewriter->signature_type)
    return;
  EACH (ref, op->refs, op->ref_count) {
    const Term *wanted =
        ref->kind == NAME_VALUE ? fixer->rewriter->signature_type(fixer->analysis, op, ref) : NULL;
    if (!term_differs(wanted, analysis_resolve(fixer->analysis, op, ref->type)))
      continue;
    Span stated = find_stated_type(fixer, op, ref);
    if (span_size(stated))
      propose_casts(fixer, ref, wanted, stated);
    return;
  }
}
