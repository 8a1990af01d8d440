// Replaces an undefined name by a similar one that may be used there.
#include "features/fixer.h"

#include "analysis/aliases.h"
#include "ir/place.h"

enum { MOST_PROPOSED = 3, MOST_OTHER_VALUES = 2, LONGEST_NAME = 256 };

unsigned most_typos(Str word) {
  return word.size < 4 ? 1 : word.size < 12 ? 2 : 3;
}

// Two neighbours that changed places are one slip.
unsigned typo_distance(Str a, Str b, unsigned limit) {
  size_t at = str_common_prefix(a, b);
  bool is_swap = a.size == b.size && at + 1 < a.size && a.data[at] == b.data[at + 1] &&
                 a.data[at + 1] == b.data[at] &&
                 str_equal(str_from(a, at + 2), str_from(b, at + 2));
  return is_swap ? 1 : str_distance(a, b, limit);
}

typedef struct {
  Fixer *fixer;
  Str typed;
  bool has_sigil;
  const Term *type; // that the use states
  unsigned most_distance;
  Buffer spelling;
} Likeness;

static unsigned distance_to(Likeness *likeness, const Def *def) {
  buffer_truncate(&likeness->spelling, 0);
  def_print(likeness->fixer->language, def, &likeness->spelling);
  Str spelling = buffer_str(&likeness->spelling);
  if (likeness->has_sigil && *spelling.data != *likeness->typed.data)
    return likeness->most_distance + 1;
  return typo_distance(likeness->typed, spelling, likeness->most_distance);
}

static bool is_alike(void *context, const Def *def) {
  Likeness *likeness = context;
  Analysis *analysis = likeness->fixer->analysis;
  const Cursor *cursor = &likeness->fixer->cursor;
  uint32_t result = cursor->located.ref->result;
  if (distance_to(likeness, def) > likeness->most_distance ||
      (cursor->located.ref->flags & REF_BACKWARD && def_place(def).start > cursor->offset))
    return false;
  return def->kind != NAME_VALUE ||
         ((result == 0 || result < def->count) &&
          !term_differs(likeness->type,
                        analysis_resolve(analysis, def->op, def_type(def, result))));
}

// Changes the name wherever the statement has it.
static void propose_name(Fixer *fixer, const char *name) {
  const Op *op = fixer->cursor.located.op;
  const Ref *ref = fixer->cursor.located.ref;
  Edits edits = {0};
  EACH (same, op->refs, op->ref_count)
    if (same->name == ref->name && same->kind == ref->kind)
      vec_push(&edits, (Edit){op_place(op, same->span), name});
  fixer_propose_all(fixer, edits, arena_format(fixer->arena, "Change to %s", name));
}

void fix_undefined_name(Fixer *fixer) {
  const Op *op = fixer->cursor.located.op;
  const Ref *ref = fixer->cursor.located.ref;
  if (!ref)
    return;
  Span place = op_place(op, ref->span);
  Likeness likeness = {.fixer = fixer,
                       .typed = text_in_arena(fixer->text, place, LONGEST_NAME, fixer->arena),
                       .has_sigil = stem_of(fixer->analysis, ref->kind, place).start > place.start,
                       .type = analysis_resolve(fixer->analysis, op, ref->type)};
  likeness.most_distance = most_typos(likeness.typed);
  NameSearch search = {.accepts = is_alike, .context = &likeness, .limit = UINT32_MAX};
  for (NameKind kind = NAME_VALUE; kind < NAME_ANY; kind++)
    if (ref->kind == kind || ref->kind == NAME_ANY)
      search_names(fixer->analysis, &fixer->cursor, kind, &search);

  uint32_t limit = fixer->out->count + MOST_PROPOSED;
  for (unsigned distance = 1; distance <= likeness.most_distance; distance++) {
    VEC_EACH (def, &search.found) {
      if (fixer->out->count == limit || distance_to(&likeness, *def) != distance)
        continue;
      propose_name(fixer, fixer_def_text(fixer, *def));
    }
  }
  buffer_free(&likeness.spelling);
  vec_free(&search.found);
}

typedef struct {
  Analysis *analysis;
  const Term *type;
} Typing;

static bool has_type(void *context, const Def *def) {
  const Typing *typing = context;
  return def->count <= 1 &&
         term_equal(typing->type, analysis_resolve(typing->analysis, def->op, def->type));
}

void propose_other_values(Fixer *fixer) {
  const Op *op = fixer->cursor.located.op;
  const Ref *ref = fixer->cursor.located.ref;
  Typing typing = {fixer->analysis, analysis_resolve(fixer->analysis, op, ref->type)};
  if (!term_is_certain(typing.type))
    return;
  NameSearch search = {.accepts = has_type, .context = &typing, .limit = MOST_OTHER_VALUES};
  search_names(fixer->analysis, &fixer->cursor, NAME_VALUE, &search);
  VEC_EACH (other, &search.found) {
    const char *name = fixer_def_text(fixer, *other);
    fixer_propose(fixer, fixer_replacing_ref(fixer, op, ref, name),
                  arena_format(fixer->arena, "Use %s instead", name));
    vec_last(fixer->out).is_fallback = true;
  }
  vec_free(&search.found);
}
