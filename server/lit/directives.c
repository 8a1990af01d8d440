#include "lit/directives.h"

#include "lit/reading.h"
#include "lit/words.h"
#include "verify/catalogue.h"

const DirectiveInfo DIRECTIVES[CHECK_COMMENT] = {
    [CHECK_PLAIN] = {"", "Matches anywhere after the previous match."},
    [CHECK_NEXT] = {"-NEXT", "Matches on the line after the previous match."},
    [CHECK_SAME] = {"-SAME", "Matches on the same line as the previous match."},
    [CHECK_EMPTY] = {"-EMPTY", "The line after the previous match is empty."},
    [CHECK_NOT] = {"-NOT", "Must not match between the previous match and the next."},
    [CHECK_DAG] = {"-DAG", "Matches in any order with the -DAG lines beside it."},
    [CHECK_LABEL] = {"-LABEL", "Is matched first, and divides the output. Other checks match only "
                               "between their labels."},
    [CHECK_COUNT] = {"-COUNT-", "Matches that many times in a row."},
};

static Str without_count(Str word) {
  while (word.size > 0 && isdigit((unsigned char)word.data[word.size - 1]))
    word.size--;
  return word;
}

const CheckPrefix *lit_read_directive(const LitTest *test, Str word, CheckKind *kind) {
  const CheckPrefix *prefix = lit_prefix_named(test, word);
  if (prefix) {
    *kind = prefix->is_comment ? CHECK_COMMENT : CHECK_PLAIN;
    return prefix;
  }
  for (*kind = CHECK_NEXT; *kind < CHECK_COMMENT; ++*kind) {
    Str name = *kind == CHECK_COUNT ? without_count(word) : word;
    if (!str_ends_with(name, DIRECTIVES[*kind].suffix) ||
        (*kind == CHECK_COUNT && name.size == word.size))
      continue;
    name.size -= strlen(DIRECTIVES[*kind].suffix);
    prefix = lit_prefix_named(test, name);
    return prefix && !prefix->is_comment ? prefix : NULL;
  }
  return NULL;
}

static void warn_of_pattern(LitTest *test, const Check *check) {
  Str directive = lit_text(test, check->directive);
  bool is_empty = span_size(check->pattern) == 0;
  if (check->kind == CHECK_EMPTY && !is_empty)
    lit_warn(test, DIAG_LIT_PATTERN, check->pattern, "%.*s takes no pattern", STR_ARG(directive));
  else if (check->kind != CHECK_EMPTY && is_empty)
    lit_warn(test, DIAG_LIT_PATTERN, check->directive, "%.*s needs a pattern", STR_ARG(directive));
  if (check->kind == CHECK_LABEL && span_size(check->mentions))
    lit_warn(test, DIAG_LIT_PATTERN, test->mentions.items[check->mentions.start].name,
             "a label can neither define nor use a variable; move this to a -SAME line");
}

static void add_check(LitTest *test, Check check, bool is_literal) {
  check.blocks = (Span){test->blocks.count, test->blocks.count};
  check.mentions = (Span){test->mentions.count, test->mentions.count};
  vec_push(&test->checks, check);
  if (check.kind == CHECK_COMMENT)
    return;
  CheckPrefix *prefix = &test->prefixes.items[check.prefix];
  vec_push(&prefix->checks, test->checks.count - 1);
  if (!is_literal)
    lit_read_pattern(test);
  if (prefix->is_certain)
    warn_of_pattern(test, &vec_last(&test->checks));
}

// FileCheck takes the first directive of a line, wherever it stands.
static bool read_check(LitTest *test, uint32_t line) {
  Str text = lit_line(test, line);
  for (Str rest = text; rest.size > 0;) {
    Str word = take_until(&rest, ':');
    if (word.data + word.size == text.data + text.size)
      break;
    bool is_literal = str_ends_with(word, "{LITERAL}");
    word.size -= is_literal ? strlen("{LITERAL}") : 0;
    size_t start = word.size;
    while (start > 0 && is_prefix_part(word.data[start - 1]))
      start--;
    word = str_from(word, start);
    Check check = {.line = line};
    const CheckPrefix *prefix = word.size ? lit_read_directive(test, word, &check.kind) : NULL;
    if (!prefix)
      continue;
    check.prefix = (uint32_t)(prefix - test->prefixes.items);
    check.directive = (Span){lit_span(test, word).start, lit_span(test, rest).start};
    check.pattern = lit_span(test, str_trim(rest));
    add_check(test, check, is_literal);
    return true;
  }
  return false;
}

void lit_read_checks(LitTest *test) {
  Indices plain_lines = {0};
  for (uint32_t line = 0; line < text_line_count(test->text); line++)
    if (!read_check(test, line))
      vec_push(&plain_lines, line);
  VEC_EACH (line, &plain_lines)
    lit_find_slip(test, *line);
  vec_free(&plain_lines);
}
