// Which stores reach a load of a local variable.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  VEC(const Op *) stores; // in the order of the text
  bool maybe_unstored;    // some path has no store
} ReachingStores;

// False, with nothing added, unless `load` reads a local variable whose address does not escape.
bool analysis_reaching_stores(Analysis *analysis, const Op *load, ReachingStores *out);

// For the update: marks the loads of the region's variables that no store reaches, if those marks
// are stale.
void update_never_stored(Analysis *analysis, Region *region);
