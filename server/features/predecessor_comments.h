// The comments that compilers print after a label: `; preds = %a, %b` and `// 2 preds: ^a, ^b`.
#pragma once

#include "features/subject.h"

// Appends where the comments of their successors name blocks of a region. The keys of `defs` are
// the addresses of definitions; those that are no blocks are passed over.
void find_predecessor_comments(Analysis *analysis, const Region *region, const Map *defs,
                               BlockAddresses *out);
