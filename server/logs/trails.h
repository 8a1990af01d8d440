// Namesakes go through the same pipeline, so the steps that one has taken tell which comes next for
// the others. A step is a pass with the timing of its snapshot. A unit's trail is the steps that
// showed it alone since a module showed it.
#pragma once

#include "logs/units.h"

// Notes that the unit's trail goes on with `step`, unless a namesake has shown how it does.
void trail_learn_step(Units *units, const Unit *unit, uint64_t step);
// Puts the unit at the end of the trail with this hash, or of none for 0.
void trail_move(Units *units, Unit *unit, uint64_t trail);
// 0 if that is not known.
uint64_t trail_next_step(const Units *units, const Unit *unit);
// Fills `out` with up to `most` units of the name `key` whose next step is `step`, and returns how
// many. Of those on one trail, the ones that have waited longest come first.
uint32_t units_awaiting(const Units *units, uint64_t key, uint64_t step, Unit **out, uint32_t most);
