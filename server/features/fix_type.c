// Replaces the type that a use states by that of its value. The model does not keep where a type is
// written, so it is looked for in the statement, and nothing is offered if it is not found.
#include "features/fixer.h"

#include "analysis/aliases.h"
#include "ir/place.h"

#include <ctype.h>

enum { LONGEST_STATEMENT = 64 * 1024 };

static bool continues_word(char byte) {
  return isalnum((unsigned char)byte) || (byte && strchr("_.$%@!#^", byte));
}

static bool is_in_region(const Op *op, uint32_t offset) {
  EACH (region, op->regions, op->region_count)
    if (span_touches(region_place(region), offset))
      return true;
  return false;
}

// The end of the string or comment that starts at `at`, or else `at`.
static uint32_t skip_prose(Str text, uint32_t at) {
  if (text.data[at] == ';' || str_starts_with(str_from(text, at), "//"))
    return at + (uint32_t)strcspn(text.data + at, "\r\n");
  if (text.data[at] != '"')
    return at;
  for (at++; at < text.size && text.data[at] != '"'; at++)
    at += text.data[at] == '\\';
  return at + 1;
}

// Where `type` stands in the statement as a whole type, and not in an attribute or another type.
static void find_written(const Fixer *fixer, const Op *op, Str type, Indices *out) {
  Span place = op_place(op, op->span);
  Str text = text_in_arena(fixer->text, place, LONGEST_STATEMENT, fixer->arena);
  uint32_t depth = 0;
  for (uint32_t at = 1; at < text.size; at++) {
    uint32_t behind = skip_prose(text, at - 1);
    if (behind >= at) {
      at = behind;
      continue;
    }
    char previous = text.data[at - 1];
    bool arrow = at > 1 && previous == '>' && text.data[at - 2] == '-';
    depth += previous == '<' || previous == '{';
    depth -= depth > 0 && !arrow && (previous == '>' || previous == '}');
    if (depth == 0 && !continues_word(previous) && str_starts_with(str_from(text, at), type.data) &&
        !continues_word(text.data[at + type.size]) && !is_in_region(op, place.start + at))
      vec_push(out, place.start + at);
  }
}

static const Term *actual_type(const Fixer *fixer, const Ref *ref) {
  const Def *def = ref_target(ref);
  return def ? analysis_resolve(fixer->analysis, def->op, def_type(def, ref->result)) : NULL;
}

// Which of the places states the type of `ref`. They stand either before the values, or behind them
// in the same order, and one may stand for several values.
static uint32_t place_for(const Op *op, const Ref *ref, const Indices *places) {
  uint32_t start = op_place(op, ref->span).start;
  uint32_t rank = 0, before = 0;
  uint32_t first_use = start;
  EACH (other, op->refs, op->ref_count) {
    if (other->span.start >= ref->span.start || !term_equal(other->type, ref->type))
      continue;
    first_use = rank++ ? first_use : op_place(op, other->span).start;
  }
  while (before < places->count && places->items[before] < start)
    before++;
  if (places->items[0] < first_use)
    return before - 1;
  return rank < places->count ? rank : places->count - 1;
}

// Whether another value that is right as it is has its type stated in the same place.
static bool is_shared(const Fixer *fixer, const Op *op, const Ref *ref, const Indices *places) {
  uint32_t place = place_for(op, ref, places);
  EACH (other, op->refs, op->ref_count)
    if (term_equal(other->type, ref->type) &&
        term_differs(actual_type(fixer, other), actual_type(fixer, ref)) &&
        place_for(op, other, places) == place)
      return true;
  return false;
}

Span find_stated_type(const Fixer *fixer, const Op *op, const Ref *ref) {
  Buffer stated = {0};
  Indices places = {0};
  Span found = {0};
  term_print(fixer->language, ref->type, &stated);
  if (ref->type && stated.size > 0)
    find_written(fixer, op, buffer_str(&stated), &places);
  if (places.count > 0 && !is_shared(fixer, op, ref, &places)) {
    found.start = places.items[place_for(op, ref, &places)];
    found.end = found.start + (uint32_t)stated.size;
  }
  buffer_free(&stated);
  vec_free(&places);
  return found;
}

void fix_stated_type(Fixer *fixer) {
  const Op *op = fixer->cursor.located.op;
  const Ref *ref = fixer->cursor.located.ref;
  const Def *def = ref ? ref_target(ref) : NULL;
  const char *type = def ? fixer_type_text(fixer, def->op, def_type(def, ref->result)) : NULL;
  if (!type)
    return;
  if (fixer->rewriter->may_retype &&
      !fixer->rewriter->may_retype(op, analysis_resolve(fixer->analysis, op, ref->type),
                                   actual_type(fixer, ref)))
    return;
  Span place = find_stated_type(fixer, op, ref);
  if (span_size(place))
    fixer_propose(fixer, (Edit){place, type},
                  arena_format(fixer->arena, "Change the type to %s", type));
}
