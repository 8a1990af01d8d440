#include "analysis/bands.h"

#include "analysis/state.h"
#include "ir/band.h"

// About the square root of LIMIT_REGION_DEPTH, which makes the longest search shortest.
enum { BAND_LEVELS = 32 };

void bands_clear(Analysis *analysis) {
  VEC_EACH (band, &analysis->bands)
    VEC_EACH (region, &(*band)->regions)
      (*region)->band = NULL;
  bands_free(analysis);
}

void bands_free(Analysis *analysis) {
  VEC_EACH (band, &analysis->bands) {
    map_free(&(*band)->names);
    vec_free(&(*band)->regions);
    free(*band);
  }
  vec_free(&analysis->bands);
}

static Band *new_band(Analysis *analysis, Op *parent) {
  vec_reserve(&analysis->bands, analysis->bands.count + 1);
  Band *band = xcalloc(1, sizeof *band);
  band->parent = parent;
  vec_push(&analysis->bands, band);
  return band;
}

static void join_band(Band *band, Region *region) {
  vec_push(&band->regions, region);
  region->band = band;
  band->flags |= region->flags;
  EACH (slot, region->bindings.slots, region->bindings.capacity)
    if (slot->key)
      map_insert(&band->names, slot->key);
}

typedef struct {
  Region *region;
  uint32_t depth;
} Level;

void bands_build(Analysis *analysis) {
  if (analysis->segment_tree.depth < 2 * BAND_LEVELS)
    return;
  VEC(Level) pending = {0};
  VEC_EACH (root, &analysis->segment_tree.roots)
    vec_push(&pending, (Level){segment_model(*root)->root, 0});
  while (pending.count > 0) {
    Level level = vec_pop(&pending);
    Region *region = level.region;
    if (level.depth >= BAND_LEVELS) {
      bool starts_band = level.depth % BAND_LEVELS == 0;
      join_band(starts_band ? new_band(analysis, region->parent) : region_outer(region)->band,
                region);
    }
    VEC_EACH (run, &region->runs)
      EACH (op, (*run)->ops, (*run)->count)
        EACH (inner, op->regions, op->region_count)
          vec_push(&pending, (Level){inner, level.depth + 1});
  }
  vec_free(&pending);
}
