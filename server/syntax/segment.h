// A segment's own text is that of its strips, joined. These convert between it and the document.
#pragma once

#include "syntax/segment_tree.h"

bool segment_has_hole(const Segment *segment, uint32_t hole);
// The document offsets of what lies in a hole.
Span segment_hole_place(const Segment *segment, uint32_t hole);

uint32_t segment_size(const Segment *segment);
// The number of the strip that holds an offset of the segment's text.
uint32_t segment_strip_at(const Segment *segment, uint32_t offset);
// The document offsets of a span of the segment's text. They include any hole inside it.
Span segment_place(const Segment *segment, Span span);
// The offset in its segment's text of a document offset that lies in `strip`.
uint32_t segment_offset(const Strip *strip, uint32_t offset);
// Appends a span of the segment's text.
void segment_copy(const Segment *segment, Span span, Buffer *out);
