// What became of one line in a pass, or what it came from.
#pragma once

#include "logs/comparison.h"

typedef enum {
  FATE_KEPT,
  FATE_MOVED,
  FATE_CHANGED,
  FATE_REPLACED, // another kind of instruction has its uses
  FATE_NONE,
} Fate;

typedef struct {
  Fate fate;
  uint32_t row; // on the other side, unless there is none
  bool is_sure;
} Counterpart;

// For a row of `side`.
Counterpart find_counterpart(const Comparison *comparison, Side side, uint32_t row);
