// Replaces an undefined name by a similar one that may be used there.
#include "features/fixer.h"

#include "analysis/aliases.h"
#include "features/subject.h"
#include "ir/place.h"

enum { MOST_OFFERED = 3, LONGEST_NAME = 256 };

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
  return str_distance(likeness->typed, spelling, likeness->most_distance);
}

static bool is_alike(void *context, const Def *def) {
  Likeness *likeness = context;
  Analysis *analysis = likeness->fixer->analysis;
  uint32_t result = likeness->fixer->cursor.located.ref->result;
  if (distance_to(likeness, def) > likeness->most_distance)
    return false;
  return def->kind != NAME_VALUE ||
         ((result == 0 || result < def->count) &&
          !term_differs(likeness->type,
                        analysis_resolve(analysis, def->op, def_type(def, result))));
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
  likeness.most_distance = likeness.typed.size < 4 ? 1 : likeness.typed.size < 12 ? 2 : 3;
  NameSearch search = {.accepts = is_alike, .context = &likeness, .limit = UINT32_MAX};
  for (NameKind kind = NAME_VALUE; kind < NAME_ANY; kind++)
    if (ref->kind == kind || ref->kind == NAME_ANY)
      search_names(fixer->analysis, &fixer->cursor, kind, &search);

  uint32_t limit = fixer->out->count + MOST_OFFERED;
  for (unsigned distance = 1; distance <= likeness.most_distance; distance++) {
    VEC_EACH (def, &search.found) {
      if (fixer->out->count == limit || distance_to(&likeness, *def) != distance)
        continue;
      const char *name = arena_string(fixer->arena, buffer_str(&likeness.spelling));
      fixer_offer(fixer, (Edit){place, name}, arena_format(fixer->arena, "Change to %s", name));
    }
  }
  buffer_free(&likeness.spelling);
  vec_free(&search.found);
}
