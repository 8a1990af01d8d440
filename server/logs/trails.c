#include "logs/trails.h"

#include "base/hash.h"

// A pipeline runs one pass some dozens of times at most.
enum { MOST_TRAILS_TRIED = 128 };

struct Trail {
  uint64_t next_step;
  Unit *first, *last; // the queue of units at its end
  Trail *next_alike;  // of the same name, and with the same next step
};

static Trail *trail_of(Units *units, uint64_t hash) {
  MapSlot *slot = map_insert(&units->trails, hash);
  if (!slot->pointer)
    slot->pointer = ARENA_NEW(&units->arena, Trail, 1);
  return slot->pointer;
}

static bool needs_trail(const Unit *unit) {
  return unit->trail && unit->next_namesake != unit;
}

void trail_learn_step(Units *units, const Unit *unit, uint64_t step) {
  if (!needs_trail(unit))
    return;
  Trail *trail = trail_of(units, unit->trail);
  if (trail->next_step)
    return;
  trail->next_step = step;
  MapSlot *alike = map_insert(&units->trails_by_next_step, hash_combine(unit->key, step) | 1);
  trail->next_alike = alike->pointer;
  alike->pointer = trail;
}

static void leave_queue(Unit *unit) {
  Trail *trail = unit->queue;
  if (unit->ahead)
    unit->ahead->behind = unit->behind;
  else
    trail->first = unit->behind;
  if (unit->behind)
    unit->behind->ahead = unit->ahead;
  else
    trail->last = unit->ahead;
  unit->queue = NULL;
}

static void join_queue(Trail *trail, Unit *unit) {
  unit->queue = trail;
  unit->ahead = trail->last;
  unit->behind = NULL;
  if (trail->last)
    trail->last->behind = unit;
  else
    trail->first = unit;
  trail->last = unit;
}

void trail_move(Units *units, Unit *unit, uint64_t trail) {
  if (unit->queue)
    leave_queue(unit);
  unit->trail = trail;
  if (needs_trail(unit))
    join_queue(trail_of(units, trail), unit);
}

uint64_t trail_next_step(const Units *units, const Unit *unit) {
  const Trail *trail = map_get(&units->trails, unit->trail);
  return trail ? trail->next_step : 0;
}

uint32_t units_awaiting(const Units *units, uint64_t key, uint64_t step, Unit **out,
                        uint32_t most) {
  uint32_t count = 0;
  const Trail *trail = map_get(&units->trails_by_next_step, hash_combine(key, step) | 1);
  for (int tried = 0; trail && tried < MOST_TRAILS_TRIED; tried++, trail = trail->next_alike) {
    // Half of the room is left to the other trails, since all that have not started are on one.
    uint32_t end = count + (most - count + 1) / 2;
    for (Unit *unit = trail->first; unit && count < end; unit = unit->behind)
      out[count++] = unit;
  }
  return count;
}
