// Takes segment models out of the model and puts others in, and queues what that affects.
#pragma once

#include "analysis/state.h"

// A segment whose segment model is new, or now lies in another region.
typedef struct {
  Segment *segment;
  Region *host;      // NULL for a root
  SegmentModel *old; // the same segment model if it only moved; NULL for a new segment
} Arrival;

typedef VEC(Arrival) Arrivals;

// The part of joining the model that involves no other segment model. Any thread may call it.
void prepare_model(Analysis *analysis, SegmentModel *model);
// The analysis's departed segment models leave, and the arrivals, parents first, join.
void link_models(Analysis *analysis, const Arrivals *arrivals);
// Frees a segment model with what analysis added to it.
void discard_model(SegmentModel *model);
