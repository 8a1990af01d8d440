#include "ir/place.h"

#include "syntax/segment.h"

Span model_place(const SegmentModel *model, Span span) {
  return segment_place(model->segment, span);
}

Span region_place(const Region *region) {
  const Segment *segment = region->own.model->segment;
  return region->in_hole ? segment_hole_place(segment, region->hole)
                         : segment_place(segment, region->span);
}

uint32_t region_closer_place(const Region *region) {
  const Text *text = region->own.model->segment->segment_tree->text;
  uint32_t at = region_place(region).end;
  // No closer of any language starts like a comment of one.
  for (char byte; (byte = text_byte(text, at)) && strchr(" \t\r\n;/", byte);)
    at = byte == ';' || byte == '/' ? text_line(text, text_line_of(text, at)).end : at + 1;
  return at;
}

void op_text(const Op *op, Span span, Buffer *out) {
  buffer_extend(out, 0);
  segment_copy(op_model(op)->segment, span, out);
}

char op_byte(const Op *op, uint32_t offset) {
  return text_byte(op_model(op)->segment->segment_tree->text,
                   op_place(op, (Span){offset, offset + 1}).start);
}
