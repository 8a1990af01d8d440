// Questions about dominance and post-dominance.
#pragma once

#include "features/blocks.h"

typedef enum { DOMINANCE, POST_DOMINANCE } Direction;

// A block's place in one of the two trees. The caller frees it.
typedef struct {
  uint32_t immediate; // or NO_BLOCK
  Indices children;
  Indices dominated; // itself first, and parents before their children
  Indices frontier;
} Standing;

Standing standing_of(Analysis *analysis, Point point, Direction direction);
void standing_free(Standing *standing);

// How a first point stands to a second.
typedef struct {
  bool dominates, properly_dominates, immediately_dominates, post_dominates;
  Point common; // the block that is their nearest common dominator, or no point
} Relation;

Relation relation_between(Analysis *analysis, Point first, Point second);
