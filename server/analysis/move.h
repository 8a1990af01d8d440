// A segment model moves when the statement around it is lowered again, or a delimiter comes or
// goes. What lies in isolated regions inside it does not notice, unless it is exposed (see
// state.h).
#pragma once

#include "analysis/state.h"

// Undoes what followed from the segment model's old place, while that still exists, and queues it.
// Its definitions wait in Analysis.loose. `root` is the root of its new place.
void unlink_model(Analysis *analysis, SegmentModel *model, const Region *root);
// Once it is in its new place.
void set_root_within(Analysis *analysis, SegmentModel *model, Region *root);
