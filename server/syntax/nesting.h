// Arranges a segment tree's strips into its tree of segments.
#pragma once

#include "syntax/segment_tree.h"

// A segment whose strips are as before is kept; the others go to the segment tree's dead list.
void nest_strips(SegmentTree *segment_tree);
