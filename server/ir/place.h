// From the model to the document's text. analysis/lookup.h goes the other way.
#pragma once

#include "base/buffer.h"
#include "ir/model.h"

// The document offsets of a span of `segment model`.
Span model_place(const SegmentModel *model, Span span);

static inline Span op_place(const Op *op, Span span) {
  return model_place(op_model(op), span);
}

static inline Span def_place(const Def *def) {
  return op_place(def->op, def->span);
}

// The document offsets between the region's delimiters; for a root, of the module or snapshot.
Span region_place(const Region *region);
// The document offset of what closes a region, past the blanks and comments after its statements.
uint32_t region_closer_place(const Region *region);

// Appends the text of a span of `op`, without the content of regions in holes.
void op_text(const Op *op, Span span, Buffer *out);
char op_byte(const Op *op, uint32_t offset);
