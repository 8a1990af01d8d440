// Lines up two sequences, as a diff does.
#pragma once

#include "base/map.h"
#include "base/vec.h"

#define NO_PARTNER UINT32_MAX

enum { ALIGNMENT_KEYS = 3 };

typedef struct {
  // From the most telling to the least. Items may be partners if their last keys are equal.
  uint64_t keys[ALIGNMENT_KEYS];
  uint32_t partner; // an index in the other sequence
} Aligned;

typedef VEC(Aligned) AlignedItems;

// Sets the partners, which rise on both sides. The time is nearly linear, so the result is not
// always the longest that there is.
void align(AlignedItems *before, AlignedItems *after);
