// Turns a segment into a fragment.
#pragma once

#include "ir/language.h"
#include "syntax/outline.h"

// A builder serves one thread at a time.
Builder *builder_new(const Language *language);
void builder_free(Builder *builder);

// `retain` keeps the syntax tree for the next edit. The caller sets the fragment's id.
Fragment *lower_segment(Builder *builder, Segment *segment, Context context,
                        const void *environment, bool retain);
uint64_t builder_incremental_parses(const Builder *builder);
