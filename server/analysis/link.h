// Takes fragments out of the model and puts others in, and queues what that affects.
#pragma once

#include "analysis/state.h"

// A segment whose fragment is new, or now lies in another region.
typedef struct {
  Segment *segment;
  Region *host;  // NULL for a root
  Fragment *old; // the same fragment if it only moved; NULL for a new segment
} Arrival;

typedef VEC(Arrival) Arrivals;

// The part of joining the model that involves no other fragment. Any thread may call it.
void prepare_fragment(Analysis *analysis, Fragment *fragment);
// The analysis's departed fragments leave, and the arrivals, parents first, join.
void link_fragments(Analysis *analysis, const Arrivals *arrivals);
// Frees a fragment with what analysis added to it.
void discard_fragment(Fragment *fragment);
