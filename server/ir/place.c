#include "ir/place.h"

#include "syntax/segment.h"

Span fragment_place(const Fragment *fragment, Span span) {
  return segment_place(fragment->segment, span);
}

Span region_place(const Region *region) {
  const Segment *segment = region->own.fragment->segment;
  return region->carved ? segment_hole_place(segment, region->hole)
                        : segment_place(segment, region->span);
}

void op_text(const Op *op, Span span, Buffer *out) {
  buffer_extend(out, 0);
  segment_copy(op_fragment(op)->segment, span, out);
}

char op_byte(const Op *op, uint32_t offset) {
  return text_byte(op_fragment(op)->segment->outline->text,
                   op_place(op, (Span){offset, offset + 1}).start);
}
