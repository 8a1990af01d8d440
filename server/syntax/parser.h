// Parses a segment with tree-sitter, and reads its statements from the tree.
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
  uint32_t hole;  // of the segment, if the body is carved out
} BodyContent;

// The tree of a segment that was edited lately, so that the next edit reuses most of it.
typedef struct {
  uint64_t segment_id;
  TSTree *tree;
  Buffer text;
} RetainedTree;

enum { RETAINED_TREES = 16 };

// For one thread at a time. A zeroed one is ready.
typedef struct {
  TSParser *parser;
  TSSymbol tokens[PIECE_TOKEN_COUNT];
  RetainedTree retained[RETAINED_TREES]; // the latest first
  uint64_t incremental_parses;

  // The last segment parsed. If it has statements, the first is an outermost one.
  Buffer text;
  VEC(StatementNode) statements;
  VEC(Body) bodies;
  VEC(BodyContent) contents; // beside `bodies`
} SegmentParser;

void parse_segment(SegmentParser *parser, const Segment *segment, bool retain);
void segment_parser_free(SegmentParser *parser);
