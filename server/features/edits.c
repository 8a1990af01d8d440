#include "features/edits.h"

#include "features/subject.h"
#include "ir/place.h"

void edits_settle(Edits *edits) {
  vec_sort(edits, compare_by_span);
  uint32_t kept = 0;
  VEC_EACH (edit, edits)
    if (kept == 0 || edit->span.start >= edits->items[kept - 1].span.end)
      edits->items[kept++] = *edit;
  edits->count = kept;
}

static bool is_blank_at(const Text *text, uint32_t offset) {
  return text_byte(text, offset) == ' ' || text_byte(text, offset) == '\t';
}

Edit edit_removing(const Text *text, const Op *op) {
  Span span = op_place(op, op->span);
  uint32_t last_line = text_line_of(text, span.end);
  uint32_t line_start = text_line(text, text_line_of(text, span.start)).start;
  uint32_t start = span.start;
  while (start > line_start && is_blank_at(text, start - 1))
    start--;
  while (is_blank_at(text, span.end))
    span.end++;
  if (start == line_start && span.end == text_line(text, last_line).end)
    span = (Span){start, text_line(text, last_line + 1).start};
  return (Edit){span, ""};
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
