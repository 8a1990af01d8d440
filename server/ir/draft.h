// The inside of a builder: a segment model in growing arrays, with indices in place of pointers.
#pragma once

#include "ir/language.h"
#include "syntax/statements.h"

// Where the parts of an operation start.
typedef struct {
  uint32_t defs, refs, regions;
} OpStarts;

typedef struct {
  Span inner;
  uint32_t flags;
  Context context;
  uint32_t first_parameter;
  BodyContent content;
  bool is_inline;            // `inner` is one statement that the scanner did not see
  uint32_t first_op, op_end; // once it is lowered
} RegionDraft;

struct Builder {
  const Language *language;
  const void *environment;
  SegmentSyntax syntax;

  VEC(Op) ops;
  VEC(OpStarts) starts; // beside `ops`
  VEC(Def) defs;
  VEC(Ref) refs;
  VEC(RegionDraft) regions;
  VEC(Def) parameters;
  VEC(Finding) findings;
  Slab *slab;
  bool shares_slabs;
  Arena scratch;
  void *memo;

  Context context; // of the statement that is being lowered
  bool outermost;  // whether that is the segment model's own context
  bool contextual, minds_log;
  uint32_t top_count; // of outermost operations
};

// Moves what was built into a new segment model, and leaves the builder ready for the next.
SegmentModel *pack_model(Builder *builder, Segment *segment);
