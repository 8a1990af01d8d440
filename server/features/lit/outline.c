#include "features/lit/outline.h"

#include "base/limits.h"
#include "features/subject.h"

enum { LONGEST_LABEL = 100 };

static Symbol symbol_of_label(const LitTest *test, const Check *check, Arena *arena) {
  Buffer name = {0};
  buffer_add(&name, lit_text(test, check->pattern));
  shorten(&name, 0, LONGEST_LABEL);
  Str directive = lit_text(test, (Span){check->directive.start, check->directive.end - 1});
  return (Symbol){.kind = SYMBOL_CHECK_LABEL,
                  .name = keep_in_arena(arena, &name),
                  .detail = arena_string(arena, directive),
                  .span = {check->directive.start, check->pattern.end},
                  .selection = check->pattern};
}

// From its marker to the end of its last line.
static Span span_with_marker(const LitTest *test, const TestPart *part) {
  Span marker = text_line(test->text, text_line_of(test->text, lit_span(test, part->name).start));
  Span last = text_line(test->text, text_line_of(test->text, part->span.end - 1));
  return (Span){marker.start, last.end};
}

static Symbol symbol_of_part(const LitTest *test, const TestPart *part, Arena *arena) {
  return (Symbol){.kind = SYMBOL_MODULE,
                  .name = arena_string(arena, part->name),
                  .span = span_with_marker(test, part),
                  .selection = lit_span(test, part->name)};
}

static int compare_symbols(const void *left, const void *right) {
  return compare_by_span(&((const Symbol *)left)->span, &((const Symbol *)right)->span);
}

// Each becomes the child of the innermost one that holds it.
static void nest_by_spans(Symbols *symbols) {
  vec_sort(symbols, compare_symbols);
  uint32_t parent = NO_SYMBOL;
  for (uint32_t i = 0; i < symbols->count; i++) {
    Symbol *symbol = &symbols->items[i];
    while (parent != NO_SYMBOL && symbols->items[parent].span.end < symbol->span.end)
      parent = symbols->items[parent].parent;
    symbol->parent = parent;
    parent = i;
  }
}

void find_test_outline(Document *document, Arena *arena, Symbols *out) {
  const LitTest *test = document->test->lit;
  for (uint32_t i = 0; i < document->test->inputs.count; i++) {
    Symbols own = {0};
    find_outline(test_document_of_input(document, i)->analysis, arena, &own);
    VEC_EACH (symbol, &own)
      vec_push(out, *symbol);
    vec_free(&own);
  }
  uint32_t limit = out->count + LIMIT_LISTED;
  VEC_EACH (part, &test->parts)
    if (part->name.size > 0 && out->count < limit)
      vec_push(out, symbol_of_part(test, part, arena));
  VEC_EACH (check, &test->checks)
    if (check->kind == CHECK_LABEL && span_size(check->pattern) && out->count < limit)
      vec_push(out, symbol_of_label(test, check, arena));
  nest_by_spans(out);
}

static bool has_line_to_itself(const LitTest *test, const Check *check) {
  Span before = {text_line(test->text, check->line).start, check->directive.start};
  return str_equal(str_trim(lit_text(test, before)), test->comment);
}

static void fold_checks(const LitTest *test, Folds *out) {
  Fold fold = {.is_comment = true};
  VEC_EACH (check, &test->checks) {
    if (!has_line_to_itself(test, check))
      continue;
    if (check->line == fold.lines.end + 1 && check != test->checks.items) {
      fold.lines.end++;
      continue;
    }
    if (span_size(fold.lines))
      vec_push(out, fold);
    fold.lines = (Span){check->line, check->line};
  }
  if (span_size(fold.lines))
    vec_push(out, fold);
}

static void fold_parts(const LitTest *test, Folds *out) {
  VEC_EACH (part, &test->parts) {
    Span span = span_with_marker(test, part);
    Span lines = {text_line_of(test->text, span.start), text_line_of(test->text, span.end)};
    if (span_size(lines))
      vec_push(out, (Fold){.lines = lines});
  }
}

void find_test_folds(Document *document, uint32_t limit, Folds *out) {
  fold_parts(document->test->lit, out);
  fold_checks(document->test->lit, out);
  for (uint32_t i = 0; i < document->test->inputs.count; i++) {
    Folds own = {0};
    find_folds(test_document_of_input(document, i)->analysis, limit, &own);
    VEC_EACH (fold, &own) {
      fold->depth++;
      vec_push(out, *fold);
    }
    vec_free(&own);
  }
  folds_settle(out, limit);
}
