// A hash table from non-zero 64-bit keys to a pointer or a number. A zeroed map is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t key; // 0 in a free slot
  union {
    void *pointer;
    const void *constant;
    uint64_t number;
  };
} MapSlot;

typedef struct {
  MapSlot *slots;
  uint32_t count, capacity;
} Map;

// Slots move when the map changes.
MapSlot *map_find(const Map *map, uint64_t key);
// The slot of `key`; a new one has a zeroed value.
MapSlot *map_insert(Map *map, uint64_t key);
void map_remove(Map *map, uint64_t key);
void map_reserve(Map *map, uint32_t count);
void map_clear(Map *map);
void map_free(Map *map);

static inline void *map_get(const Map *map, uint64_t key) {
  MapSlot *slot = map_find(map, key);
  return slot ? slot->pointer : (void *)0;
}
