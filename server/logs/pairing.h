// Pairs each snapshot with the state before its pass.
#pragma once

#include "logs/units.h"

typedef struct {
  Units units;
  Unit *last_function; // that a snapshot showed alone
  // Snapshots of less than a module that changed something, and that did so by inlining.
  uint32_t last_change, last_inlining;
} Pairing;

Pairing pairing_start(PassLog *log);
// Fills the log's last snapshot and lists its differences, which still lack their verdicts.
void pair_snapshot(Pairing *pairing, Shown *shown);
