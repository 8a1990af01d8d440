#include "features/edits.h"

#include "features/subject.h"

#include <ctype.h>

typedef struct {
  Edit edit;
  uint32_t order;
} OrderedEdit;

// At one offset insertions come first, and then the longest replacement.
static int compare_edits(const void *left, const void *right) {
  const OrderedEdit *a = left;
  const OrderedEdit *b = right;
  bool a_inserts = span_size(a->edit.span) == 0;
  bool b_inserts = span_size(b->edit.span) == 0;
  if (a->edit.span.start == b->edit.span.start && a_inserts != b_inserts)
    return a_inserts ? -1 : 1;
  int by_span = compare_by_span(a, b);
  return by_span ? by_span : (a->order > b->order) - (a->order < b->order);
}

void edits_settle(Edits *edits, Arena *arena) {
  VEC(OrderedEdit) sorted = {0};
  VEC_EACH (edit, edits)
    vec_push(&sorted, (OrderedEdit){*edit, sorted.count});
  vec_sort(&sorted, compare_edits);
  edits->count = 0;
  VEC_EACH (next, &sorted) {
    Edit *last = edits->count ? &vec_last(edits) : NULL;
    if (last && next->edit.span.start < last->span.end) {
      // Two removals that overlap are one.
      if (!*last->text && !*next->edit.text && next->edit.span.end > last->span.end)
        last->span.end = next->edit.span.end;
    } else if (last && next->edit.span.start == last->span.start) {
      *last = (Edit){next->edit.span, arena_format(arena, "%s%s", last->text, next->edit.text)};
    } else {
      vec_push(edits, next->edit);
    }
  }
  vec_free(&sorted);
}

static bool is_name_byte(char byte) {
  return isalnum((unsigned char)byte) || (byte && strchr("_.$-", byte));
}

// A name that is a number ends with its digits.
static bool ends_in_open_name(Str text) {
  bool has_letter = false;
  for (; text.size > 0 && is_name_byte(text.data[text.size - 1]); text.size--)
    has_letter |= !isdigit((unsigned char)text.data[text.size - 1]);
  return has_letter;
}

static const char *with_line_break(const char *lines, Str line_break, Arena *arena) {
  Buffer text = {0};
  for (const char *at = lines; *at; at++) {
    if (*at == '\n' && (at == lines || at[-1] != '\r'))
      buffer_add(&text, line_break);
    else
      buffer_add_char(&text, *at);
  }
  return keep_in_arena(arena, &text);
}

void edits_fit(Edits *edits, const Text *text, Arena *arena) {
  uint32_t first_line = text_origin(text).line;
  Span first_break = {text_line(text, first_line).end, text_line(text, first_line + 1).start};
  Str line_break = text_in_arena(text, first_break, UINT32_MAX, arena);
  VEC_EACH (edit, edits) {
    if (*line_break.data == '\r' && strchr(edit->text, '\n'))
      edit->text = with_line_break(edit->text, line_break, arena);
    if (span_size(edit->span) && ends_in_open_name(str_of(edit->text)) &&
        is_name_byte(text_byte(text, edit->span.end)))
      edit->text = arena_format(arena, "%s ", edit->text);
  }
}

const char *edited_text(const Text *text, Span span, const Edits *edits, Arena *arena) {
  Buffer copy = {0};
  VEC_EACH (edit, edits) {
    if (edit->span.start < span.start || edit->span.end > span.end)
      continue;
    text_copy(text, (Span){span.start, edit->span.start}, &copy);
    buffer_add_string(&copy, edit->text);
    span.start = edit->span.end;
  }
  text_copy(text, span, &copy);
  return keep_in_arena(arena, &copy);
}

Span stem_of(Analysis *analysis, NameKind kind, Span name) {
  char first = text_byte(analysis_text(analysis), name.start);
  name.start += span_size(name) > 0 && is_sigil_of(analysis_language(analysis), kind, first);
  return name;
}

Str text_in_arena(const Text *text, Span span, uint32_t limit, Arena *arena) {
  Buffer copy = {0};
  text_copy(text, (Span){span.start, span_size(span) < limit ? span.end : span.start + limit},
            &copy);
  size_t size = copy.size;
  return (Str){keep_in_arena(arena, &copy), size};
}
