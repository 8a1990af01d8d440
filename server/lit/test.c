#include "lit/test.h"

#include "base/hash.h"
#include "base/limits.h"
#include "lit/reading.h"
#include "lit/words.h"

bool lit_may_be_test(const Text *text, Span span) {
  const Str keyword = STR("RUN:");
  span.start = span.start > keyword.size ? span.start - keyword.size : 0;
  span.end = span.end < LIMIT_FIRST_RUN_BYTES ? span.end + keyword.size : LIMIT_FIRST_RUN_BYTES;
  if (span.start >= span.end)
    return false;
  Buffer bytes = {0};
  text_copy(text, span, &bytes);
  bool found = str_find(buffer_str(&bytes), keyword) != STR_NOT_FOUND;
  buffer_free(&bytes);
  return found;
}

LitTest *lit_test_read(const Text *text) {
  Span whole = {0, text_size(text)};
  if (whole.end > LIMIT_TEST_BYTES || !lit_may_be_test(text, whole))
    return NULL;
  LitTest *test = xcalloc(1, sizeof *test);
  test->text = text;
  text_copy(text, whole, &test->bytes);
  test->source = buffer_str(&test->bytes);
  lit_read_script(test);
  if (test->runs.count == 0) {
    lit_test_free(test);
    return NULL;
  }
  lit_read_parts(test);
  lit_read_calls(test);
  lit_read_checks(test);
  lit_bind_variables(test);
  lit_warn_of_calls(test);
  return test;
}

void lit_test_free(LitTest *test) {
  if (!test)
    return;
  VEC_EACH (call, &test->calls) {
    vec_free(&call->prefixes);
    vec_free(&call->definitions);
  }
  VEC_EACH (prefix, &test->prefixes)
    vec_free(&prefix->checks);
  vec_free(&test->runs);
  vec_free(&test->keywords);
  vec_free(&test->parts);
  vec_free(&test->calls);
  vec_free(&test->prefixes);
  vec_free(&test->checks);
  vec_free(&test->blocks);
  vec_free(&test->mentions);
  vec_free(&test->warnings);
  vec_free(&test->mendings);
  map_free(&test->prefix_by_name);
  arena_free(&test->arena);
  buffer_free(&test->bytes);
  free(test);
}

void lit_warn(LitTest *test, const DiagnosticKind *kind, Span span, const char *format, ...) {
  if (test->warnings.count >= LIMIT_DIAGNOSTICS)
    return;
  va_list arguments;
  va_start(arguments, format);
  vec_push(&test->warnings,
           (Diagnostic){.kind = kind,
                        .severity = kind->severity,
                        .span = span,
                        .op_start = span.start,
                        .message = arena_vformat(&test->arena, format, arguments)});
  va_end(arguments);
}

const RunLine *lit_run_on_line(const LitTest *test, uint32_t line) {
  Span span = text_line(test->text, line);
  VEC_EACH (run, &test->runs)
    if (run->span.start <= span.end && span.start <= run->span.end)
      return run;
  return NULL;
}

static int compare_line_with_check(const void *key, const void *item) {
  uint32_t line = *(const uint32_t *)key;
  const Check *check = item;
  return (line > check->line) - (line < check->line);
}

const Check *lit_check_on_line(const LitTest *test, uint32_t line) {
  if (test->checks.count == 0)
    return NULL;
  return bsearch(&line, test->checks.items, test->checks.count, sizeof(Check),
                 compare_line_with_check);
}

const VariableMention *lit_mention_at(const LitTest *test, uint32_t offset) {
  const Check *check = lit_check_on_line(test, text_line_of(test->text, offset));
  if (!check)
    return NULL;
  for (uint32_t i = check->mentions.start; i < check->mentions.end; i++)
    if (span_touches(test->mentions.items[i].name, offset))
      return &test->mentions.items[i];
  return NULL;
}

const CheckPrefix *lit_prefix_named(const LitTest *test, Str name) {
  const MapSlot *slot = map_find(&test->prefix_by_name, hash_str(name) | 1);
  return slot ? &test->prefixes.items[slot->number] : NULL;
}

bool lit_call_has_prefix(const FileCheckCall *call, uint32_t prefix) {
  VEC_EACH (own, &call->prefixes)
    if (*own == prefix)
      return true;
  return false;
}

static int compare_indices(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left;
  uint32_t b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

void lit_checks_of(const LitTest *test, const FileCheckCall *call, Indices *out) {
  out->count = 0;
  VEC_EACH (prefix, &call->prefixes)
    VEC_EACH (index, &test->prefixes.items[*prefix].checks)
      if (span_touches(call->checked, test->checks.items[*index].directive.start))
        vec_push(out, *index);
  if (call->prefixes.count > 1)
    vec_sort(out, compare_indices);
}

Str lit_option_for(const FileCheckCall *call, Str variable) {
  VEC_EACH (definition, &call->definitions) {
    Str rest = *definition;
    if (str_equal(str_trim(take_until(&rest, '=')), variable))
      return *definition;
  }
  return (Str){0};
}

Span lit_place_in_run(const LitTest *test, const RunLine *run, Str word) {
  size_t at = find_word(lit_text(test, run->span), word, is_prefix_part);
  if (at == STR_NOT_FOUND)
    return run->keyword;
  return lit_span(test, (Str){test->source.data + run->span.start + at, word.size});
}
