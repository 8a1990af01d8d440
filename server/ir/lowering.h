// Turns a segment into a segment model.
#pragma once

#include "ir/language.h"
#include "ir/slab.h"
#include "syntax/segment_tree.h"

// A builder serves one thread at a time. So do all the models that share its slabs.
Builder *builder_new(const Language *language);
void builder_free(Builder *builder);

// The caller sets the segment model's id. `slab_kind` counts if a new slab is needed.
SegmentModel *lower_segment(Builder *builder, Segment *segment, Context context,
                            const void *environment, SlabKind slab_kind);
