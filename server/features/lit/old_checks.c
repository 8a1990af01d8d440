#include "features/lit/old_checks.h"

#include "features/subject.h"
#include "lit/words.h"

#include <stdlib.h>

typedef struct {
  const LitTest *test;
  const CheckedFunction *function;
  const bool *is_replaced; // by prefix
  Span own_lines;          // the function's first and last
  bool *is_removed;        // by line
} Clearing;

static const Check *replaced_check_on(const Clearing *clearing, uint32_t line) {
  const Check *check = lit_check_on_line(clearing->test, line);
  return check && clearing->is_replaced[check->prefix] ? check : NULL;
}

// Whether the checks of some function start here. `CHECK: @f` may as well be a check of a call, so
// it counts only at the start of a run of checks.
static bool is_heading(const LitTest *test, const Check *check) {
  Str pattern = lit_text(test, check->pattern);
  if (check->kind == CHECK_LABEL)
    return contains(pattern, "@") || !contains(pattern, ":"); // or else it is of a block
  Str head = take_until(&pattern, '@');
  bool is_positive = check->kind == CHECK_PLAIN || check->kind == CHECK_NEXT;
  if (!is_positive || pattern.size == 0 || contains(head, "call") || contains(head, "="))
    return false;
  const Check *previous = lit_check_on_line(test, check->line - 1);
  bool starts_run = !previous || previous->prefix != check->prefix;
  return str_starts_with(head, "define") ||
         find_word(head, STR("func"), is_variable_part) != STR_NOT_FOUND ||
         (starts_run && !contains(head, "%"));
}

static bool is_in_other_function(const Clearing *clearing, const Check *check) {
  Located located = analysis_locate(clearing->function->analysis, check->directive.start);
  const Op *owner = located.region->parent;
  return !span_touches(clearing->own_lines, check->line) && !(owner->flags & OP_HIDDEN) &&
         op_enclosing_function(owner);
}

static bool is_own_heading(const Clearing *clearing, const Check *check) {
  Str pattern = lit_text(clearing->test, check->pattern);
  if (!is_heading(clearing->test, check))
    return false;
  Str name = pattern;
  take_until(&name, '@');
  if (name.size == 0)
    return find_word(pattern, clearing->function->name, is_ir_name_part) != STR_NOT_FOUND;
  take_text(&name, "\"");
  return find_word(name, clearing->function->name, is_ir_name_part) == 0;
}

static bool is_plain_comment(const LitTest *test, uint32_t line) {
  Str text = str_trim(lit_line(test, line));
  return str_common_prefix(text, test->comment) > 0 && !contains(text, "--- ") &&
         !str_ends_with(text, "---");
}

static bool is_blank_line(const LitTest *test, uint32_t line) {
  return str_trim(lit_line(test, line)).size == 0;
}

// Whether the comments from this line on stand directly before code, and so are about that.
static bool leads_up_to_code(const LitTest *test, uint32_t line) {
  while (is_plain_comment(test, line))
    line++;
  Str next = str_trim(lit_line(test, line));
  return next.size > 0 && str_common_prefix(next, test->comment) == 0 && !str_is(next, "}");
}

// Of an alias, a global, metadata or the like.
static bool is_of_top_level(const LitTest *test, const Check *check) {
  Str pattern = lit_text(test, check->pattern);
  return str_starts_with(pattern, "#") || str_starts_with(pattern, "!") ||
         str_starts_with(pattern, "attributes #") || str_starts_with(pattern, "declare ") ||
         contains(pattern, "= affine_") || contains(pattern, "= !");
}

// For a line outside the function.
static bool ends_checks(const Clearing *clearing, uint32_t line) {
  const LitTest *test = clearing->test;
  if (!is_plain_comment(test, line))
    return !is_blank_line(test, line);
  const Check *check = replaced_check_on(clearing, line);
  if (check && is_heading(test, check))
    return true;
  if (line < clearing->own_lines.start)
    return false;
  return (check && is_of_top_level(test, check)) ||
         (is_blank_line(test, line - 1) && leads_up_to_code(test, line));
}

// Its checks go on over comments and over the function itself, up to those of something else.
static void remove_from_heading(Clearing *clearing, uint32_t heading) {
  clearing->is_removed[heading] = true;
  for (uint32_t line = heading + 1; line < text_line_count(clearing->test->text); line++) {
    if (!span_touches(clearing->own_lines, line) && ends_checks(clearing, line))
      return;
    clearing->is_removed[line] = replaced_check_on(clearing, line) != NULL;
  }
}

// Inside the function, a heading may be that of a nested one, or a tool's addition.
static void mark_checks(Clearing *clearing) {
  const LitTest *test = clearing->test;
  VEC_EACH (check, &test->checks) {
    if (!clearing->is_replaced[check->prefix] || clearing->is_removed[check->line])
      continue;
    if (span_touches(clearing->function->reach, check->directive.start) &&
        is_own_heading(clearing, check) && !is_in_other_function(clearing, check))
      remove_from_heading(clearing, check->line);
    else if (span_touches(clearing->own_lines, check->line))
      clearing->is_removed[check->line] = true;
  }
}

// A check that follows code or other words goes, and they stay.
static Span span_to_remove(const LitTest *test, uint32_t line) {
  Span whole = text_line(test->text, line);
  const Check *check = lit_check_on_line(test, line);
  Str before = lit_text(test, (Span){whole.start, check ? check->directive.start : whole.start});
  while (before.size > 0 && strchr(" \t/;", before.data[before.size - 1]))
    before.size--;
  if (before.size > 0)
    return (Span){lit_span(test, before).end, whole.end};
  return (Span){whole.start, text_line(test->text, line + 1).start};
}

static bool has_expectation(const LitTest *test, uint32_t line) {
  return contains(lit_line(test, line), "expected-");
}

// In the place of the old heading, which keeps the order among the checks of other functions.
static uint32_t line_to_insert_at(const Clearing *clearing) {
  const LitTest *test = clearing->test;
  const CheckedFunction *function = clearing->function;
  for (uint32_t line = 0; line < text_line_count(test->text); line++)
    if (clearing->is_removed[line] && !span_touches(clearing->own_lines, line) &&
        is_own_heading(clearing, lit_check_on_line(test, line)))
      return line;
  uint32_t opening = text_line_of(test->text, function->body_start);
  if (function->wants_checks_inside && opening < clearing->own_lines.end)
    return opening + 1;
  uint32_t line = clearing->own_lines.start;
  while (line > 0 && has_expectation(test, line - 1))
    line--;
  return line;
}

// LLVM's script ends a block of checks with an empty comment.
static void mark_separators(Clearing *clearing) {
  const LitTest *test = clearing->test;
  for (uint32_t line = clearing->own_lines.start + 1; line < clearing->own_lines.end; line++)
    if (clearing->is_removed[line - 1] && str_equal(str_trim(lit_line(test, line)), test->comment))
      clearing->is_removed[line] = true;
}

// The first line whose `expected-error @+2` or the like counts across lines that come or go.
static uint32_t find_broken_count(const Clearing *clearing, uint32_t inserted_at) {
  const LitTest *test = clearing->test;
  enum { LONGEST_COUNT = 1000 };
  for (uint32_t line = 0; line < text_line_count(test->text); line++) {
    Str rest = lit_line(test, line);
    take_until(&rest, '@');
    if (!has_expectation(test, line) || !(str_starts_with(rest, "+") || str_starts_with(rest, "-")))
      continue;
    long target = (long)line + strtol(rest.data, NULL, 10) % LONGEST_COUNT;
    long first = target < (long)line ? target : (long)line;
    long last = target < (long)line ? (long)line : target;
    for (long at = first < 0 ? 1 : first + 1; at <= last && at < (long)text_line_count(test->text);
         at++)
      if (at == (long)inserted_at || (at < last && clearing->is_removed[at]))
        return line;
  }
  return LIT_NONE;
}

const char *clear_old_checks(const LitTest *test, const CheckedFunction *function,
                             const bool *is_replaced, Arena *arena, GeneratedChecks *out) {
  uint32_t line_count = text_line_count(test->text);
  Clearing clearing = {.test = test,
                       .function = function,
                       .is_replaced = is_replaced,
                       .own_lines = {text_line_of(test->text, function->span.start),
                                     text_line_of(test->text, function->span.end)},
                       .is_removed = ARENA_NEW(arena, bool, line_count)};
  mark_checks(&clearing);
  uint32_t inserted_at = line_to_insert_at(&clearing);
  if (function->wants_checks_inside)
    mark_separators(&clearing);
  uint32_t broken = find_broken_count(&clearing, inserted_at);
  if (broken != LIT_NONE)
    return arena_format(arena, "The comment on line %u counts lines across the checks.",
                        broken + 1);
  for (uint32_t line = 0; line < line_count; line++) {
    uint32_t start = text_line(test->text, line).start;
    if (line == inserted_at) {
      out->insertion = out->edits.count;
      vec_push(&out->edits, (Edit){{start, start}, ""});
    }
    if (clearing.is_removed[line])
      vec_push(&out->edits, (Edit){span_to_remove(test, line), ""});
  }
  return NULL;
}
