// A name is looked up through the regions around it. Where those nest very deeply, they are grouped
// into bands of levels, and a lookup passes over each band that cannot hold what it seeks.
#pragma once

#include "ir/model.h"

// A region, and those inside it down to the next band.
struct Band {
  Op *parent;     // of that region
  uint32_t flags; // that any of the regions has
  Map names;      // that any of them binds
  VEC(Region *) regions;
};

// What ends a search outwards. Each part may be zero.
typedef struct {
  Name name;
  uint32_t flags;
  const Region *region;
} Sought;

// The operation at which a search goes on after `region`: its parent, or one further out.
static inline Op *region_way_out(const Region *region, Sought sought) {
  const Band *band = region->band;
  if (!band || band->flags & sought.flags || (sought.region && sought.region->band == band) ||
      (sought.name && map_find(&band->names, sought.name)))
    return region->parent;
  return band->parent;
}

static inline Region *region_next_out(const Region *region, Sought sought) {
  return op_region(region_way_out(region, sought));
}

// NULL at the top level, like op_parent.
static inline Op *op_next_out(const Op *op, Sought sought) {
  return op_parent(op) ? region_way_out(op_region(op), sought) : NULL;
}
