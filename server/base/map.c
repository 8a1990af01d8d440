#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// A cleared map keeps no more slots than this, so that clearing stays cheap after one large use.
enum { KEPT_SLOTS = 512 };

static bool fits(uint32_t count, uint32_t capacity) {
  return (uint64_t)count * 4 <= (uint64_t)capacity * 3;
}

void map_reserve(Map *map, uint32_t count) {
  if (fits(count, map->capacity))
    return;
  Map old = *map;
  uint32_t capacity = old.capacity ? old.capacity * 2 : 4;
  while (!fits(count, capacity))
    capacity *= 2;
  map->slots = xcalloc(capacity, sizeof *map->slots);
  map->capacity = capacity;
  for (uint32_t i = 0; i < old.capacity; i++)
    if (old.slots[i].key)
      *map_probe(map, old.slots[i].key) = old.slots[i];
  free(old.slots);
}

MapSlot *map_insert(Map *map, uint64_t key) {
  map_reserve(map, map->count + 1);
  MapSlot *slot = map_probe(map, key);
  map->count += !slot->key;
  slot->key = key;
  return slot;
}

// Later slots of the same cluster move up, so that no tombstones build up under editing.
void map_remove(Map *map, uint64_t key) {
  MapSlot *slot = map_find(map, key);
  if (!slot)
    return;
  uint32_t mask = map->capacity - 1;
  uint32_t gap = (uint32_t)(slot - map->slots);
  for (uint32_t at = (gap + 1) & mask; map->slots[at].key; at = (at + 1) & mask) {
    if (((at - map_home(map, map->slots[at].key)) & mask) >= ((at - gap) & mask)) {
      map->slots[gap] = map->slots[at];
      gap = at;
    }
  }
  map->slots[gap] = (MapSlot){0};
  map->count--;
}

void map_clear(Map *map) {
  if (map->capacity > KEPT_SLOTS)
    map_free(map);
  else if (map->count)
    memset(map->slots, 0, map->capacity * sizeof *map->slots);
  map->count = 0;
}

void map_free(Map *map) {
  free(map->slots);
  *map = (Map){0};
}
