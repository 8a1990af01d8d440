// From an offset or a name to the model, and from a definition to its uses.
#pragma once

#include "analysis/analysis.h"

// What is at a document offset.
typedef struct {
  Region *region; // the innermost; never NULL
  Op *op;         // the innermost whose text touches the offset, or NULL between statements
  Op *before;     // the last of `region` that starts at or before the offset, or NULL
  Def *def;       // the name under the offset, if any: a definition,
  Ref *ref;       // or a reference of `op`
} Located;

Located analysis_locate(Analysis *analysis, uint32_t offset);

// What a reference to `name` would mean in `region`, or NULL.
Binding *lookup_name(const Region *region, NameKind kind, Name name);

typedef struct {
  Op *op;
  Ref *ref;
} Use;

typedef VEC(Use) Uses;

// The references to a binding, in the order of the text. The list holds until the next call.
const Uses *analysis_uses(Analysis *analysis, const Binding *binding);

typedef VEC(SegmentModel *) SegmentModels;

// Appends the segment models that have text in a span of the document, outer ones first.
void analysis_models_in(const Analysis *analysis, Span span, SegmentModels *out);
