#include "languages/common/edge_labels.h"

#include "ir/place.h"

Str text_before_edge(const Op *op, const Ref *edge, Arena *arena) {
  const Ref *before = edge;
  while (before != op->refs && !(before[-1].flags & (REF_EDGE | REF_ARGUMENT)))
    before--;
  Span span = {before == op->refs ? op->name.end : before[-1].span.end, edge->span.start};
  Buffer text = {0};
  if (span.start < span.end)
    op_text(op, span, &text);
  Str kept = str_of(arena_string(arena, str_trim(buffer_str(&text))));
  buffer_free(&text);
  return kept;
}
