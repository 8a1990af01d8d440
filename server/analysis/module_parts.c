#include "analysis/module_parts.h"

void *module_parts_find(ModuleParts *parts, uint64_t key) {
  const MapSlot *slot = map_find(&parts->index_by_key, key);
  if (!slot)
    return NULL;
  ModulePart *found = &parts->list.items[slot->number];
  found->wanted = true;
  return found->part;
}

void module_parts_add(ModuleParts *parts, uint64_t key, void *part, void (*free_part)(void *part)) {
  map_insert(&parts->index_by_key, key)->number = parts->list.count;
  vec_push(&parts->list, (ModulePart){key, part, free_part, true});
}

void module_parts_sweep(ModuleParts *parts) {
  for (uint32_t i = parts->list.count; i-- > 0;) {
    ModulePart *each = &parts->list.items[i];
    if (each->wanted) {
      each->wanted = false;
      continue;
    }
    each->free_part(each->part);
    map_remove(&parts->index_by_key, each->key);
    *each = vec_pop(&parts->list);
    if (i < parts->list.count)
      map_find(&parts->index_by_key, each->key)->number = i;
  }
}

void module_parts_free(ModuleParts *parts) {
  VEC_EACH (each, &parts->list)
    each->free_part(each->part);
  vec_free(&parts->list);
  map_free(&parts->index_by_key);
}
