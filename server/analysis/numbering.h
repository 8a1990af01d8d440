// Numbers the unnamed values and blocks of a REGION_NUMBERED, and finds numbers that are out of
// order.
#pragma once

#include "analysis/state.h"

// Passes over the runs that nothing has changed for.
void number_region(Analysis *analysis, Region *region);
