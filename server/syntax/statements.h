// Groups the pieces of a segment into statements and their bodies, for lowering.
#pragma once

#include "syntax/segment_tree.h"

#define NO_STATEMENT UINT32_MAX
#define NO_HOLE UINT32_MAX

typedef struct {
  Span span;
  uint32_t first_body, body_count;
  uint32_t next; // sibling
} StatementNode;

typedef struct {
  uint32_t first; // statement
  uint32_t hole;  // of the segment, if the body lies in other segments
} BodyContent;

// A zeroed one is ready, and it can be used again for the next segment.
typedef struct {
  Buffer text;
  VEC(StatementNode) statements; // the first, if there is one, is an outermost one
  VEC(Body) bodies;
  VEC(BodyContent) contents; // beside `bodies`
} SegmentSyntax;

void segment_syntax_read(SegmentSyntax *syntax, const Segment *segment);
void segment_syntax_free(SegmentSyntax *syntax);
