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

static inline uint32_t map_home(const Map *map, uint64_t key) {
  return (uint32_t)((key * 0x9e3779b97f4a7c15U) >> 32) & (map->capacity - 1);
}

// The slot of `key`, or the free one where it would go. The map must have slots.
static inline MapSlot *map_probe(const Map *map, uint64_t key) {
  uint32_t at = map_home(map, key);
  while (map->slots[at].key && map->slots[at].key != key)
    at = (at + 1) & (map->capacity - 1);
  return &map->slots[at];
}

// Slots move when the map changes.
static inline MapSlot *map_find(const Map *map, uint64_t key) {
  MapSlot *slot = map->count ? map_probe(map, key) : (void *)0;
  return slot && slot->key ? slot : (void *)0;
}

// In a large map, nearly all of a lookup's time is the wait for its slot.
static inline void map_prefetch(const Map *map, uint64_t key) {
  if (map->capacity)
    __builtin_prefetch(&map->slots[map_home(map, key)]);
}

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
