// What the rules about whole modules have found in each part: see verify/module_checker.h.
#pragma once

#include "base/map.h"
#include "base/vec.h"

typedef struct {
  uint64_t key;
  void *part;
  void (*free_part)(void *part);
  bool wanted; // since the last sweep
} ModulePart;

typedef struct {
  VEC(ModulePart) list;
  Map index_by_key;
} ModuleParts;

// NULL if there is none.
void *module_parts_find(ModuleParts *parts, uint64_t key);
void module_parts_add(ModuleParts *parts, uint64_t key, void *part, void (*free_part)(void *part));
// Frees those that were neither found nor added since the last time.
void module_parts_sweep(ModuleParts *parts);
void module_parts_free(ModuleParts *parts);
