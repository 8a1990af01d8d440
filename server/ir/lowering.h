// Turns a segment into a segment model.
#pragma once

#include "ir/language.h"
#include "syntax/segment_tree.h"

// A builder serves one thread at a time. With `shares_slabs`, so do all the models that it makes.
Builder *builder_new(const Language *language, bool shares_slabs);
void builder_free(Builder *builder);

// The caller sets the segment model's id.
SegmentModel *lower_segment(Builder *builder, Segment *segment, Context context,
                            const void *environment);
