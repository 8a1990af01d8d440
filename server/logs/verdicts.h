// Compares the two sides of each difference in a log, on all cores.
#pragma once

#include "logs/comparison.h"

// Sets the verdicts of the differences from `first` on, and adds them to their snapshots'.
void settle_differences(PassLog *log, uint32_t first, const Progress *progress);

// Reads both sides of a snapshot, or of a part of one, and compares them.
void compare_excerpts(LogReader *reader, const LogSnapshot *snapshot, Excerpts before,
                      Excerpts after, Comparison *comparison);
