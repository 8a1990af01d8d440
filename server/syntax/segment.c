#include "syntax/segment.h"

static Span span_of(const Segment *segment, uint32_t strip) {
  return strip_span(segment->segment_tree, segment->strips.items[strip]);
}

bool segment_has_hole(const Segment *segment, uint32_t hole) {
  if (hole == segment->strips.count)
    return segment->unclosed || segment->kind == SEGMENT_ROOT;
  return hole > 0 || segment->kind == SEGMENT_HEADLESS;
}

// Where the text of a segment and of its descendants ends.
static uint32_t extent_end(const Segment *segment) {
  const Segment *last = segment->segment_tree->segments.items[segment->end - 1];
  uint32_t end = 0;
  for (; last != segment->parent; last = last->parent) {
    uint32_t own = last->strips.count ? span_of(last, last->strips.count - 1).end : 0;
    end = own > end ? own : end;
  }
  return end;
}

static uint32_t extent_start(const Segment *segment) {
  Segment *const *segments = segment->segment_tree->segments.items;
  while (segment->kind == SEGMENT_HEADLESS && segment->end > segment->index + 1 &&
         segments[segment->index + 1]->hole == 0)
    segment = segments[segment->index + 1];
  return segment->strips.count ? span_of(segment, 0).start : 0;
}

Span segment_hole_place(const Segment *segment, uint32_t hole) {
  return (Span){hole ? span_of(segment, hole - 1).end : extent_start(segment),
                hole < segment->strips.count ? span_of(segment, hole).start : extent_end(segment)};
}

uint32_t segment_size(const Segment *segment) {
  uint32_t count = segment->strips.count;
  return count ? vec_last(&segment->strips)->offset + span_size(span_of(segment, count - 1)) : 0;
}

uint32_t segment_strip_at(const Segment *segment, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = segment->strips.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (segment->strips.items[middle]->offset <= offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

// An offset at a hole is put behind the hole, unless it is an end.
static uint32_t place_offset(const Segment *segment, uint32_t offset, bool is_end) {
  if (!segment->strips.count)
    return 0;
  uint32_t index = segment_strip_at(segment, is_end && offset > 0 ? offset - 1 : offset);
  Span span = span_of(segment, index);
  offset -= segment->strips.items[index]->offset;
  return offset < span_size(span) ? span.start + offset : span.end;
}

Span segment_place(const Segment *segment, Span span) {
  uint32_t end = place_offset(segment, span.end, true);
  return (Span){span.start < span.end ? place_offset(segment, span.start, false) : end, end};
}

uint32_t segment_offset(const Strip *strip, uint32_t offset) {
  return strip->offset + (offset - strip_span(strip->segment->segment_tree, strip).start);
}

void segment_copy(const Segment *segment, Span span, Buffer *out) {
  for (uint32_t i = segment_strip_at(segment, span.start); i < segment->strips.count; i++) {
    uint32_t passed = segment->strips.items[i]->offset;
    if (passed >= span.end)
      break;
    Span strip = span_of(segment, i);
    uint32_t from = span.start > passed ? span.start - passed : 0;
    uint32_t to = span.end - passed < span_size(strip) ? span.end - passed : span_size(strip);
    if (from < to)
      segment_tree_copy(segment->segment_tree, (Span){strip.start + from, strip.start + to}, out);
  }
}
