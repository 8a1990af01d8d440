#include "logs/units.h"

#include "base/hash.h"
#include "logs/loops.h"
#include "logs/trails.h"

static void drop_sketch(Unit *unit) {
  if (unit->sketch)
    sketch_free(unit->sketch);
  free(unit->sketch);
  unit->sketch = NULL;
}

void units_free(Units *units) {
  for (Unit *unit = units->made; unit; unit = unit->next_made) {
    unit_drop_blocks(unit);
    drop_sketch(unit);
    vec_free(&unit->entries);
  }
  log_reader_free(&units->reader);
  map_free(&units->latest_by_key);
  map_free(&units->trails);
  map_free(&units->trails_by_next_step);
  map_free(&units->outcomes);
  map_free(&units->contested);
  arena_free(&units->arena);
}

uint64_t part_key(const Shown *shown, const Part *part) {
  uint64_t space = (uint64_t)shown->header->format << 2 |
                   (uint64_t)(part->kind == PART_MODULE) << 1 |
                   (uint64_t)shown->layout->is_machine_code;
  return hash_combine(hash_str(part->name), space) | 1;
}

uint64_t part_hash(const Shown *shown, const Part *part) {
  return hash_combine(hash_str(str_slice(shown->body, part->span)), shown->aliases_hash) | 1;
}

Excerpt part_excerpt(const Shown *shown, const Part *part) {
  return (Excerpt){.offset = shown->offset + part->span.start,
                   .size = span_size(part->span),
                   .snapshot = shown->index,
                   .numbering = shown->index};
}

uint64_t shown_step(const Shown *shown) {
  return hash_combine(hash_str(shown->header->pass), shown->header->timing) | 1;
}

Unit *unit_new(Units *units, uint64_t key, bool is_module) {
  Unit *unit = ARENA_NEW(&units->arena, Unit, 1);
  *unit = (Unit){.key = key,
                 .next_namesake = unit,
                 .previous_namesake = unit,
                 .next_made = units->made,
                 .is_module = is_module,
                 .last_whole = NO_SNAPSHOT,
                 .last = NO_SNAPSHOT,
                 .suspect = NO_SNAPSHOT};
  units->made = unit;
  MapSlot *slot = map_insert(&units->latest_by_key, key);
  Unit *latest = slot->pointer;
  if (latest) {
    unit->previous_namesake = latest;
    unit->next_namesake = latest->next_namesake;
    unit->next_namesake->previous_namesake = unit;
    latest->next_namesake = unit;
    if (!latest->queue)
      trail_move(units, latest, latest->trail);
  }
  slot->pointer = unit;
  return unit;
}

void unit_retire(Units *units, Unit *unit) {
  VEC_EACH (entry, &unit->entries)
    if (entry->unit)
      unit_retire(units, entry->unit);
  vec_free(&unit->entries);
  unit_drop_blocks(unit);
  drop_sketch(unit);
  trail_move(units, unit, 0);
  unit->previous_namesake->next_namesake = unit->next_namesake;
  unit->next_namesake->previous_namesake = unit->previous_namesake;
  MapSlot *slot = map_find(&units->latest_by_key, unit->key);
  if (unit->next_namesake == unit)
    map_remove(&units->latest_by_key, unit->key);
  else if (slot->pointer == unit)
    slot->pointer = unit->previous_namesake;
}

void unit_drop_sketches(Unit *unit) {
  for (; unit; unit = unit->parent)
    drop_sketch(unit);
}

void unit_drop_blocks(Unit *unit) {
  spliced_blocks_free(unit->blocks);
  unit->blocks = NULL;
}

void unit_add_text(PassLog *log, const Unit *unit, uint32_t indent, Slice *slice) {
  int16_t shift = (int16_t)((int64_t)indent - unit->indent);
  if (unit->blocks) {
    spliced_blocks_add_text(log, unit->blocks, slice);
  } else if (!unit->is_module) {
    Excerpt text = unit->text;
    text.shift = shift;
    log_add_excerpt(log, slice, text);
  }
  VEC_EACH (entry, &unit->entries) {
    Excerpt text = entry->text;
    text.shift = shift;
    if (entry->unit)
      unit_add_text(log, entry->unit, indent + entry->indent, slice);
    else
      log_add_excerpt(log, slice, text);
  }
}
