// The comments that compilers print after a label: `; preds = %a, %b` and `// 2 preds: ^a, ^b`.
#pragma once

#include "features/subject.h"

// Appends the blocks that such comments name in a region.
void find_predecessor_comments(Analysis *analysis, const Region *region, BlockAddresses *out);
