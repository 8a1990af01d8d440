// Comments that are meant for check lines, but that FileCheck passes over. Prose and the lines of a
// prefix that no RUN line uses any more look much the same, so only near misses count.
#include "lit/directives.h"
#include "lit/reading.h"
#include "lit/words.h"
#include "verify/catalogue.h"

enum { LONGEST_DIRECTIVE = 80 };

static bool is_comment_mark(char c) {
  return c == '/' || c == ';' || c == '#';
}

static bool is_space(char c) {
  return c == ' ' || c == '\t';
}

static bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}

static bool has_two_swapped(Str a, Str b) {
  size_t at = str_common_prefix(a, b);
  return a.size == b.size && at + 2 <= a.size && a.data[at] == b.data[at + 1] &&
         a.data[at + 1] == b.data[at] && str_equal(str_from(a, at + 2), str_from(b, at + 2));
}

static bool is_near(Str written, Str meant) {
  return str_distance(written, meant, 1) <= 1 || has_two_swapped(written, meant);
}

// A three-letter suffix is one letter away from many a prefix, such as CHECK-NO and CHECK-HOT.
static bool is_near_suffix(Str written, Str meant) {
  Str rest = written;
  take_while(&rest, is_capital);
  if (rest.size > 0)
    return false;
  if (meant.size > 3)
    return is_near(written, meant);
  return str_equal(written, meant) || has_two_swapped(written, meant) ||
         (written.size > 3 &&
          str_common_prefix(written, meant) + str_common_suffix(written, meant) > 3);
}

// What `word` would be with its suffix mended, or NULL. `capitals` is the word in upper case.
static const char *mend_suffix(LitTest *test, Str word, Str capitals) {
  for (size_t size = word.size - 1; size > 0; size--) {
    bool separates = word.data[size] == '-' || word.data[size] == '_';
    const CheckPrefix *prefix = lit_prefix_named(test, (Str){word.data, size});
    if (!prefix || !prefix->is_certain)
      continue;
    Str written = str_from(capitals, size + separates);
    for (CheckKind kind = CHECK_NEXT; kind < CHECK_COUNT; kind++) {
      Str meant = str_of(DIRECTIVES[kind].suffix + 1);
      if (separates ? is_near_suffix(written, meant) : str_equal(written, meant))
        return arena_format(&test->arena, "%.*s-%.*s", STR_ARG(prefix->name), STR_ARG(meant));
    }
    if (separates && str_is(written, "COUNT"))
      return arena_format(&test->arena, "%.*s-COUNT-2", STR_ARG(prefix->name));
  }
  return NULL;
}

// Only the word CHECK is mended. Other prefixes come in families, such as GFX9 and GFX8, and so do
// CHECK1 and CHECK2. XCHECK is how people switch a line off.
static const char *mend_prefix(LitTest *test, Str word) {
  Str rest = word;
  Str first = take_while(&rest, is_capital);
  bool is_whole = rest.size == 0 || *rest.data == '-';
  bool is_extended =
      contains(first, "CHECK") && !str_is(first, "CCHECK") && !str_is(first, "CHECKK");
  if (!is_whole || is_extended || !is_near(first, STR("CHECK")))
    return NULL;
  const char *mended = arena_format(&test->arena, "CHECK%.*s", STR_ARG(rest));
  CheckKind kind;
  const CheckPrefix *prefix = lit_read_directive(test, str_of(mended), &kind);
  return prefix && prefix->is_certain ? mended : NULL;
}

static bool joins_two_suffixes(const LitTest *test, Str word) {
  for (CheckKind second = CHECK_NEXT; second < CHECK_COUNT; second++) {
    if (!str_ends_with(word, DIRECTIVES[second].suffix))
      continue;
    word.size -= strlen(DIRECTIVES[second].suffix);
    CheckKind first;
    const CheckPrefix *prefix = lit_read_directive(test, word, &first);
    return prefix && prefix->is_certain;
  }
  return false;
}

static void add_mending(LitTest *test, Span written, Str directive) {
  vec_push(&test->mendings,
           (Edit){written, arena_format(&test->arena, "%.*s:", STR_ARG(directive))});
}

static void find_misspelling(LitTest *test, Str word) {
  char capitals[LONGEST_DIRECTIVE];
  for (size_t i = 0; i < word.size; i++)
    capitals[i] = (char)toupper((unsigned char)word.data[i]);
  const char *meant = mend_suffix(test, word, (Str){capitals, word.size});
  if (!meant)
    meant = mend_prefix(test, word);
  if (meant) {
    lit_warn(test, DIAG_LIT_MISSPELT, lit_span(test, word),
             "%.*s is no directive, so this line checks nothing; did you mean %s?", STR_ARG(word),
             meant);
    add_mending(test, lit_span(test, (Str){word.data, word.size + strlen(":")}), str_of(meant));
  } else if (joins_two_suffixes(test, word)) {
    lit_warn(test, DIAG_LIT_MISSPELT, lit_span(test, word),
             "%.*s is no directive, since suffixes cannot be joined", STR_ARG(word));
  }
}

static bool is_beside_check(const LitTest *test, uint32_t line, const CheckPrefix *prefix) {
  const Check *neighbours[] = {lit_check_on_line(test, line - 1),
                               lit_check_on_line(test, line + 1)};
  EACH (check, neighbours, COUNT_OF(neighbours))
    if (*check && &test->prefixes.items[(*check)->prefix] == prefix)
      return true;
  return false;
}

static bool is_small_letter(char c) {
  return c >= 'a' && c <= 'z';
}

static bool starts_like_sentence(Str rest) {
  for (int words = 0; words < 4; words++)
    if (take_while(&rest, is_small_letter).size == 0 || !take_text(&rest, " "))
      return false;
  return !contains(rest, "%") && !contains(rest, "@");
}

// A bare prefix may also be the first word of a sentence.
static bool reads_as_pattern(const LitTest *test, uint32_t line, const CheckPrefix *prefix,
                             Str rest) {
  if (str_starts_with(rest, ":") || str_starts_with(rest, ";"))
    return true;
  bool has_code =
      contains(rest, "%") || contains(rest, "@") || contains(rest, "[[") || contains(rest, "{{");
  if (!str_starts_with(prefix->name, "CHECK"))
    return has_code && is_beside_check(test, line, prefix);
  Str words = rest;
  for (int i = 0; i < 3; i++)
    take_until(&words, ' ');
  bool is_short = rest.size > 0 && words.size == 0;
  return has_code || (is_short && is_beside_check(test, line, prefix));
}

static void find_missing_colon(LitTest *test, uint32_t line, Str word, Str rest) {
  CheckKind kind;
  const CheckPrefix *prefix = lit_read_directive(test, word, &kind);
  if (!prefix || !prefix->is_certain)
    return;
  bool is_meant = kind == CHECK_PLAIN ? reads_as_pattern(test, line, prefix, str_trim(rest))
                                      : !starts_like_sentence(str_trim(rest));
  Span span = lit_span(test, word);
  if (str_starts_with(rest, "{") && !str_starts_with(rest, "{{")) {
    lit_warn(test, DIAG_LIT_MISSPELT, span,
             "this line checks nothing: the only modifier is {LITERAL}, right before the colon");
  } else if (is_meant) {
    lit_warn(test, DIAG_LIT_MISSING_COLON, span,
             "no colon follows %.*s directly, so this line checks nothing", STR_ARG(word));
    take_while(&rest, is_space);
    if (take_text(&rest, ":") || take_text(&rest, ";"))
      span.end = lit_span(test, rest).start;
    add_mending(test, span, word);
  }
}

void lit_find_slip(LitTest *test, uint32_t line) {
  Str rest = lit_line(test, line);
  take_while(&rest, is_space);
  if (take_while(&rest, is_comment_mark).size == 0)
    return;
  take_while(&rest, is_space);
  Str word = take_while(&rest, is_prefix_part);
  if (word.size == 0 || word.size > LONGEST_DIRECTIVE)
    return;
  if (str_starts_with(rest, ":"))
    find_misspelling(test, word);
  else
    find_missing_colon(test, line, word, rest);
}
