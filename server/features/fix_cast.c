// Converts a value to the type that its use states.
#include "features/fixer.h"

#include "analysis/aliases.h"
#include "ir/place.h"

void fix_by_cast(Fixer *fixer) {
  const Op *op = fixer->cursor.located.op;
  const Ref *ref = fixer->cursor.located.ref;
  const Def *def = ref ? ref_target(ref) : NULL;
  if (!def || !fixer->rewriter->find_casts || ref->flags & REF_MARKER)
    return;
  const Term *from = def_type(def, ref->result);
  const char *from_text = fixer_type_text(fixer, def->op, from);
  const char *to_text = fixer_type_text(fixer, op, ref->type);
  const Op *before = place_before_use(fixer->analysis, op, ref);
  if (!from_text || !to_text || !before)
    return;
  const char *casts[MOST_CASTS] = {0};
  fixer->rewriter->find_casts(op, analysis_resolve(fixer->analysis, def->op, from),
                              analysis_resolve(fixer->analysis, op, ref->type), casts);
  if (!casts[0])
    return;
  NewValue result = fixer_new_value(fixer, def, "cast", to_text);
  const char *value = fixer_ref_text(fixer, op, ref);
  for (uint32_t i = 0; result.name && i < MOST_CASTS && casts[i]; i++) {
    const char *statement = fixer->rewriter->write_cast(&result, casts[i], value, from_text);
    Edits edits = {0};
    vec_push(&edits, edit_inserting_before(fixer->text, before, statement, fixer->arena));
    // A phi may need the value at the ends of several blocks, but any other use needs it here.
    EACH (same, op->refs, op->ref_count)
      if (same == ref || (!(op->flags & OP_PHI) && same->binding == ref->binding &&
                          same->result == ref->result && term_equal(same->type, ref->type)))
        vec_push(&edits, fixer_replacing_ref(fixer, op, same, result.name));
    fixer_propose_all(
        fixer, edits,
        arena_format(fixer->arena, "Convert %s to %s with %s", value, to_text, casts[i]));
  }
}
