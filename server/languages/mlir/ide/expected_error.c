// The `expected-error` comments of MLIR's tests.
#include "ir/statement_edits.h"
#include "languages/mlir/ide/ide.h"

#include <ctype.h>

// How many lines away an expectation is looked for.
enum { REACH = 64 };

typedef enum { AT_NOTHING, AT_OFFSET, AT_ABOVE, AT_BELOW } Designation;

typedef struct {
  bool is_expectation; // of any severity
  Designation designation;
  int64_t offset;
} Expectation;

static bool skip(Str *text, const char *prefix) {
  if (!str_starts_with(*text, prefix))
    return false;
  *text = str_from(*text, strlen(prefix));
  return true;
}

static Expectation read_designator(Str rest) {
  Expectation found = {.is_expectation = true, .designation = AT_OFFSET};
  skip(&rest, "-re");
  rest = str_trim(rest);
  if (!str_starts_with(rest, "@") && !str_starts_with(rest, "{{"))
    return (Expectation){0};
  if (skip(&rest, "@above"))
    found.designation = AT_ABOVE;
  else if (skip(&rest, "@below"))
    found.designation = AT_BELOW;
  else if (skip(&rest, "@unknown"))
    found.designation = AT_NOTHING;
  int sign = skip(&rest, "@+") ? 1 : skip(&rest, "@-") ? -1 : 0;
  for (size_t i = 0; i < rest.size && isdigit((unsigned char)rest.data[i]) && i < 9; i++)
    found.offset = found.offset * 10 + sign * (rest.data[i] - '0');
  return found;
}

// After an `expected-`.
static Expectation read_expectation(Str rest) {
  if (skip(&rest, "error"))
    return read_designator(rest);
  if (!skip(&rest, "note") && !skip(&rest, "warning") && !skip(&rest, "remark"))
    return (Expectation){0};
  Expectation other = read_designator(rest);
  other.designation = AT_NOTHING;
  return other;
}

static Expectation read_line(const Text *text, uint32_t line, Buffer *scratch) {
  // An expectation is a comment, and so it is near the end of even a huge line.
  enum { MOST_BYTES = 4096 };
  Span span = text_line(text, line);
  if (span_size(span) > MOST_BYTES)
    span.start = span.end - MOST_BYTES;
  buffer_truncate(scratch, 0);
  text_copy(text, span, scratch);
  Str rest = buffer_str(scratch);
  size_t comment = str_find(rest, STR("//"));
  if (comment == STR_NOT_FOUND)
    return (Expectation){0};
  rest = str_from(rest, comment);
  Expectation found = {0};
  for (size_t start;
       !found.is_expectation && (start = str_find(rest, STR("expected-"))) != STR_NOT_FOUND;) {
    rest = str_from(rest, start + strlen("expected-"));
    found = read_expectation(rest);
  }
  return found;
}

// `@above` and `@below` pass over the lines of other expectations.
static bool is_expected_from(const Text *text, uint32_t line, int step, Buffer *scratch) {
  bool adjacent = true;
  for (int64_t at = (int64_t)line + step;
       at >= 0 && at < text_line_count(text) && (at - line) * step <= REACH; at += step) {
    Expectation found = read_line(text, (uint32_t)at, scratch);
    if (found.designation == AT_OFFSET && at + found.offset == line)
      return true;
    if (adjacent && found.designation == (step < 0 ? AT_BELOW : AT_ABOVE))
      return true;
    adjacent &= found.is_expectation;
  }
  return false;
}

bool mlir_expects_error(const Text *text, uint32_t line) {
  Buffer scratch = {0};
  Expectation own = read_line(text, line, &scratch);
  bool expected = (own.designation == AT_OFFSET && own.offset == 0) ||
                  is_expected_from(text, line, -1, &scratch) ||
                  is_expected_from(text, line, 1, &scratch);
  buffer_free(&scratch);
  return expected;
}

// Whether a new line above `line` would come between a comment and the line that it counts to.
static bool is_counted_across(const Text *text, uint32_t line, Buffer *scratch) {
  for (int64_t at = line > REACH ? line - REACH : 0;
       at <= (int64_t)line + REACH && at < text_line_count(text); at++)
    if ((at < line) != (at + read_line(text, (uint32_t)at, scratch).offset < line))
      return true;
  return false;
}

// The message stays empty: mlir-opt words its errors differently, and an empty one matches any.
bool mlir_add_expectation(const Text *text, uint32_t line, const char *severity, Arena *arena,
                          Edit *edit) {
  Span span = text_line(text, line);
  Buffer scratch = {0};
  bool has_expectation = read_line(text, line, &scratch).is_expectation;
  bool must_stay = is_counted_across(text, line, &scratch);
  buffer_free(&scratch);
  if (must_stay) {
    *edit = (Edit){{span.end, span.end}, arena_format(arena, " // expected-%s {{}}", severity)};
    return !has_expectation;
  }
  // `@below` would pass over a line that has an expectation of its own.
  *edit = (Edit){{span.start, span.start},
                 arena_format(arena, "%s// expected-%s @%s {{}}\n",
                              indentation_at(text, span.start, arena), severity,
                              has_expectation ? "+1" : "below")};
  return true;
}
