// The `{{regex}}`, `[[VAR:regex]]`, `[[VAR]]` and `[[#expression]]` in a check's pattern.
#include "lit/reading.h"
#include "lit/regex.h"
#include "lit/words.h"
#include "verify/catalogue.h"

static bool is_certain(const LitTest *test) {
  return test->prefixes.items[vec_last(&test->checks).prefix].is_certain;
}

static void warn(LitTest *test, Str place, const char *message) {
  if (is_certain(test))
    lit_warn(test, DIAG_LIT_PATTERN, lit_span(test, place), "%s", message);
}

static void set_regex(LitTest *test, Str regex) {
  PatternBlock *block = &vec_last(&test->blocks);
  block->regex = lit_span(test, regex);
  bool is_usual = str_is(regex, ".*") || str_is(regex, "%.*");
  const char *fault = !is_usual && is_certain(test) ? regex_fault(regex) : NULL;
  if (fault)
    lit_warn(test, DIAG_LIT_REGEX, regex.size ? block->regex : block->span,
             "invalid regular expression: %s", fault);
}

static void add_block(LitTest *test, Str block) {
  vec_push(&test->blocks, (PatternBlock){.span = lit_span(test, block)});
}

// A `$` makes a variable global.
static Str take_name(Str *rest) {
  Str after = *rest;
  take_text(&after, "$");
  Str name = take_while(&after, is_variable_part);
  if (name.size == 0 || isdigit((unsigned char)*name.data))
    return (Str){rest->data, 0};
  name = (Str){rest->data, rest->size - after.size};
  *rest = after;
  return name;
}

static void add_mention(LitTest *test, Str name, bool defines, bool is_numeric) {
  vec_push(&test->mentions, (VariableMention){.name = lit_span(test, name),
                                              .check = test->checks.count - 1,
                                              .block = test->blocks.count - 1,
                                              .defines = defines,
                                              .is_numeric = is_numeric,
                                              .variable = test->mentions.count,
                                              .option_of = LIT_NONE,
                                              .unbound_in = LIT_NONE});
}

// After the `#`: an optional format and comma, an optional name and colon, and an expression.
static void read_numeric(LitTest *test, Str rest) {
  if (str_starts_with(str_trim(rest), "%"))
    take_until(&rest, ',');
  if (contains(rest, ":")) {
    Str target = str_trim(take_until(&rest, ':'));
    Str name = take_name(&target);
    if (name.size > 0)
      add_mention(test, name, true, true);
  }
  while (rest.size > 0) {
    Str name = take_name(&rest);
    bool is_function = str_starts_with(str_trim(rest), "(");
    if (name.size > 0 && !is_function)
      add_mention(test, name, false, true);
    if (name.size > 0)
      continue;
    bool is_word = is_variable_part(*rest.data) || *rest.data == '@'; // a number, or @LINE
    rest = str_from(rest, 1);
    if (is_word)
      take_while(&rest, is_variable_part);
  }
}

static void read_variable(LitTest *test, Str block) {
  add_block(test, block);
  Str rest = {block.data + 2, block.size - 4};
  if (take_text(&rest, "#") || str_starts_with(rest, "@LINE")) {
    read_numeric(test, rest);
    return;
  }
  Str name = take_name(&rest);
  bool defines = take_text(&rest, ":");
  if (name.size == 0 || (!defines && rest.size > 0)) {
    warn(test, block, "expected the name of a variable; a literal [[ is written {{\\[\\[}}");
    return;
  }
  add_mention(test, name, defines, false);
  if (rest.size > 0)
    set_regex(test, rest);
}

// The size of the `[[…]]` that `rest` starts with, or 0. Brackets nest inside it.
static size_t variable_size(Str rest) {
  size_t depth = 0;
  for (size_t at = 2; at < rest.size; at++) {
    char c = rest.data[at];
    if (c == ']' && depth == 0)
      return str_starts_with(str_from(rest, at), "]]") ? at + 2 : 0;
    if (c == '\\')
      at++;
    else if (c == '[')
      depth++;
    else if (c == ']')
      depth--;
  }
  return 0;
}

// Reads what `rest` starts with, and returns its size.
static size_t read_element(LitTest *test, Str rest) {
  if (str_starts_with(rest, "{{")) {
    size_t end = str_find(rest, STR("}}"));
    if (end == STR_NOT_FOUND) {
      warn(test, rest, "no }} ends this regular expression; a literal {{ is written {{\\{\\{}}");
      return rest.size;
    }
    add_block(test, (Str){rest.data, end + 2});
    set_regex(test, (Str){rest.data + 2, end - 2});
    return end + 2;
  }
  if (!str_starts_with(rest, "[[") || str_starts_with(rest, "[[["))
    return 1;
  size_t size = variable_size(rest);
  if (size == 0) {
    warn(test, rest, "no ]] ends this variable; a literal [[ is written {{\\[\\[}}");
    return rest.size;
  }
  read_variable(test, (Str){rest.data, size});
  return size;
}

void lit_read_pattern(LitTest *test) {
  Check *check = &vec_last(&test->checks);
  for (Str rest = lit_text(test, check->pattern); rest.size > 0;) {
    bool may_open = *rest.data == '{' || *rest.data == '[';
    rest = str_from(rest, may_open ? read_element(test, rest) : 1);
  }
  check->blocks.end = test->blocks.count;
  check->mentions.end = test->mentions.count;
}
