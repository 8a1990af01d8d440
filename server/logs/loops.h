// LLVM shows only a loop's blocks after a loop pass. They are spliced into their function's text.
#pragma once

#include "logs/units.h"

typedef struct SplicedBlocks SplicedBlocks;

typedef struct {
  bool differs;
  bool changes_blocks; // some are new or gone
  bool is_current;     // all the old ones had the function's latest numbers
} Splice;

// Adds to `before` the function's latest text of the blocks that `shown` has, in their order and
// with those that are gone, and then splices the new ones in.
Splice splice_loop(Units *units, Unit *function, const Shown *shown, Slice *before);

void spliced_blocks_add_text(PassLog *log, const SplicedBlocks *blocks, Slice *slice);
// Takes NULL too.
void spliced_blocks_free(SplicedBlocks *blocks);
