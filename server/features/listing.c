#include "features/listing.h"

#include "ir/place.h"
#include "ir/walk.h"

enum { LINE_BYTES = 400 };

const char *first_error_in(const Diagnostics *diagnostics, Span span) {
  uint32_t low = 0;
  for (uint32_t high = diagnostics->count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (diagnostics->items[middle].span.start < span.start)
      low = middle + 1;
    else
      high = middle;
  }
  for (; low < diagnostics->count && diagnostics->items[low].span.start <= span.end; low++)
    if (diagnostics->items[low].severity == SEVERITY_ERROR)
      return diagnostics->items[low].message;
  return NULL;
}

// The indentation is counted from the margin.
static ListedLine list_span(const Text *text, const Diagnostics *diagnostics, Span span) {
  ListedLine line = {.span = span, .error = first_error_in(diagnostics, span)};
  while (span_size(line.span) && (unsigned char)text_byte(text, line.span.start) <= ' ')
    line.span.start++;
  line.indent = line.span.start - span.start;
  if (span_size(line.span) > LINE_BYTES)
    line.span.end = line.span.start + LINE_BYTES;
  while (span_size(line.span) && (text_byte(text, line.span.end) & 0xc0) == 0x80)
    line.span.end--;
  return line;
}

ListedLine list_line(Analysis *analysis, const Diagnostics *diagnostics, uint32_t offset) {
  const Text *text = analysis_text(analysis);
  Span whole = text_line(text, text_line_of(text, offset));
  // A whole module may stand on one line.
  whole.start = offset - whole.start > LINE_BYTES ? offset : whole.start;
  ListedLine line = list_span(text, diagnostics, whole);
  line.indent = 0;
  return line;
}

static void list_op(const Text *text, const Diagnostics *diagnostics, const Op *op, uint32_t limit,
                    Listing *listing) {
  Span place = op_place(op, op->span);
  uint32_t first = text_line_of(text, place.start);
  uint32_t end = text_line_of(text, place.end) + 1;
  uint32_t margin = place.start - text_line(text, first).start;
  uint32_t number = first;
  for (; number < end && listing->lines.count < limit; number++) {
    Span span = text_line(text, number);
    span.start = number == first ? place.start : span.start;
    span.end = span.end < place.end ? span.end : place.end;
    ListedLine line = list_span(text, diagnostics, span);
    line.indent = line.indent > margin ? line.indent - margin : 0;
    if (span_size(line.span))
      vec_push(&listing->lines, line);
  }
  listing->omitted += end - number;
}

Listing list_block(Analysis *analysis, const Diagnostics *diagnostics, const Region *region,
                   uint32_t block, uint32_t limit) {
  Listing listing = {0};
  for (const Op *op = block_first(region, block); op && op_block(op) == block; op = op_next(op))
    if (!(op->flags & (OP_LABEL | OP_PARAMETERS | OP_TRIVIA | OP_HIDDEN)))
      list_op(analysis_text(analysis), diagnostics, op, limit, &listing);
  return listing;
}
