#include "features/lit/variables.h"

#include "features/subject.h"
#include "lit/words.h"

static bool is_option_of_any_call(const LitTest *test, Str name) {
  VEC_EACH (call, &test->calls)
    if (lit_option_for(call, name).data)
      return true;
  return false;
}

// Adds each `NAME` of a `-DNAME=`, `-D NAME=`, `-D#NAME=` or `-D#%x,NAME=` on the line of a
// keyword.
static void add_options(const LitTest *test, Span keyword, Str name, Occurrences *out) {
  Span line = {keyword.end, text_line(test->text, text_line_of(test->text, keyword.end)).end};
  Str rest = lit_text(test, line);
  for (size_t at; (at = str_find(rest, STR("-D"))) != STR_NOT_FOUND;) {
    rest = str_trim(str_from(rest, at + strlen("-D")));
    if (!take_text(&rest, "'"))
      take_text(&rest, "\"");
    if (take_text(&rest, "#") && str_starts_with(rest, "%"))
      take_until(&rest, ',');
    Str after = rest;
    Str written = take_until(&after, '=');
    if (str_equal(written, name))
      vec_push(out, (Occurrence){lit_span(test, written), true});
  }
}

// An option holds for the whole file, so all of that name is then taken for one variable.
void variable_occurrences(const LitTest *test, const VariableMention *mention, Occurrences *out) {
  Str name = lit_text(test, mention->name);
  bool is_option = is_option_of_any_call(test, name);
  VEC_EACH (other, &test->mentions)
    if (other->variable == mention->variable ||
        (is_option && str_equal(lit_text(test, other->name), name)))
      vec_push(out, (Occurrence){other->name, other->defines});
  if (!is_option)
    return;
  VEC_EACH (keyword, &test->keywords)
    add_options(test, *keyword, name, out);
  vec_sort(out, compare_by_span);
}

Span variable_stem(const LitTest *test, Span name) {
  name.start += test->source.data[name.start] == '$';
  return name;
}

// Another variable of that name whose mentions would lie among those of the renamed one.
static const VariableMention *find_clash(const LitTest *test, Str name, Span range) {
  VEC_EACH (other, &test->mentions) {
    uint32_t first = test->mentions.items[other->variable].name.start;
    bool is_unbound = other->unbound_in != LIT_NONE;
    if (str_equal(lit_text(test, other->name), name) && other->name.end > range.start &&
        (first < range.end || is_unbound))
      return other;
  }
  return NULL;
}

static const char *refusal_from_runs(const LitTest *test, Str old, Str name, Arena *arena) {
  if (is_option_of_any_call(test, name))
    return arena_format(arena, "'%.*s' is defined by a -D option.", STR_ARG(name));
  const char *use = arena_format(arena, "[[%.*s]]", STR_ARG(old));
  VEC_EACH (run, &test->runs)
    if (contains(run->text, use))
      return arena_format(arena, "The RUN on line %u uses this variable in an option.",
                          lit_line_number(test, run->keyword.start));
  return NULL;
}

const char *variable_rename(const LitTest *test, const VariableMention *mention, Str name,
                            Arena *arena, Edits *out) {
  Str old = lit_text(test, mention->name);
  bool is_global = take_text(&name, "$") || str_starts_with(old, "$");
  Str rest = name;
  take_while(&rest, is_variable_part);
  if (name.size == 0 || rest.size > 0 || isdigit((unsigned char)*name.data))
    return arena_format(arena, "'%.*s' is not a legal name for a variable.", STR_ARG(name));
  name = str_of(arena_format(arena, "%s%.*s", is_global ? "$" : "", STR_ARG(name)));
  if (str_equal(name, old))
    return NULL;
  const char *refusal = refusal_from_runs(test, old, name, arena);
  if (refusal)
    return refusal;
  Occurrences found = {0};
  variable_occurrences(test, mention, &found);
  Span range = mention->name;
  if (found.count > 0)
    range = (Span){found.items[0].span.start, vec_last(&found).span.end};
  const VariableMention *clash = find_clash(test, name, range);
  if (clash)
    refusal = arena_format(arena, "'%.*s' is already in use on line %u.", STR_ARG(name),
                           lit_line_number(test, clash->name.start));
  else
    VEC_EACH (occurrence, &found)
      vec_push(out, (Edit){occurrence->span, name.data});
  vec_free(&found);
  return refusal;
}
