// LLVM shows only a loop's blocks after a loop pass. They are spliced into their function's text.
#pragma once

#include "logs/units.h"

typedef struct SplicedBlocks SplicedBlocks;

// Adds to `before` the function's latest text of the blocks that `shown` has, in their order and
// with those that are gone, and then splices the new ones in. Returns whether any differs.
// `*is_current` tells whether all those blocks had the function's latest numbers.
bool splice_loop(Units *units, Unit *function, const Shown *shown, Slice *before, bool *is_current);

void spliced_blocks_add_text(PassLog *log, const SplicedBlocks *blocks, Slice *slice);
// Takes NULL too.
void spliced_blocks_free(SplicedBlocks *blocks);
