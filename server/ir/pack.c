// Packs a builder's arrays into one allocation of the exact size, and ties them up with pointers.

#include "ir/draft.h"
#include "ir/filter.h"

static void *place_array(char **next, const void *items, size_t size) {
  void *array = *next;
  if (size && items)
    memcpy(array, items, size);
  else if (size)
    memset(array, 0, size);
  *next += size;
  return array;
}

static Fragment *allocate(const Builder *builder, size_t hole_count) {
  size_t ops = builder->ops.count * sizeof(Op);
  size_t defs = builder->defs.count * sizeof(Def);
  size_t refs = builder->refs.count * sizeof(Ref);
  size_t regions = builder->regions.count * sizeof(Region);
  size_t holes = hole_count * sizeof(Region *);
  char *next = xmalloc(sizeof(Fragment) + ops + defs + refs + regions + holes);
  Fragment *fragment = place_array(&next, NULL, sizeof(Fragment));
  fragment->ops = place_array(&next, builder->ops.items, ops);
  fragment->defs = place_array(&next, builder->defs.items, defs);
  fragment->refs = place_array(&next, builder->refs.items, refs);
  fragment->regions = place_array(&next, NULL, regions);
  fragment->holes = place_array(&next, NULL, holes);
  fragment->op_count = builder->ops.count;
  fragment->def_count = builder->defs.count;
  fragment->ref_count = builder->refs.count;
  fragment->region_count = builder->regions.count;
  return fragment;
}

static void tie_op(Fragment *fragment, Op *op, OpStarts start, OpStarts end) {
  op->defs = fragment->defs + start.defs;
  op->refs = fragment->refs + start.refs;
  op->regions = fragment->regions + start.regions;
  op->def_count = end.defs - start.defs;
  op->ref_count = end.refs - start.refs;
  op->region_count = end.regions - start.regions;
  EACH (def, op->defs, op->def_count)
    def->op = op;
  EACH (region, op->regions, op->region_count)
    region->parent = op;
}

static void tie_run(Fragment *fragment, Run *run, uint32_t first, uint32_t end) {
  run->fragment = fragment;
  run->ops = fragment->ops + first;
  run->count = end - first;
  EACH (op, run->ops, run->count)
    op->run = run;
}

static void tie_region(Fragment *fragment, Region *region, const RegionDraft *draft) {
  region->context = draft->context;
  region->span = draft->inner;
  region->flags = draft->flags;
  region->hole = draft->content.hole;
  region->carved = region->hole != NO_HOLE;
  if (region->carved)
    fragment->holes[region->hole] = region;
  region->own.region = region;
  tie_run(fragment, &region->own, draft->first_op, draft->op_end);
}

static void add_to_filter(Fragment *fragment, Name name) {
  FilterProbe probe = filter_probe(name);
  fragment->filter[probe.word] |= probe.bits;
}

static void hand_over(Builder *builder, Fragment *fragment) {
  fragment->contextual = builder->contextual;
  fragment->minds_log = builder->minds_log;
  fragment->foreign = builder->foreign;
  fragment->terms.arena = builder->terms.arena;
  VEC_EACH (finding, &builder->findings)
    vec_push(&fragment->findings, *finding);
  builder->findings.count = 0;
  build_rewind(builder, (BuildMark){0});
  builder->terms.arena = (Arena){0};
  map_clear(&builder->terms.by_hash);
  arena_free(&builder->scratch);
  builder->memo = NULL;
  builder->contextual = builder->minds_log = builder->foreign = false;
}

Fragment *pack_fragment(Builder *builder, Segment *segment) {
  Fragment *fragment =
      allocate(builder, segment->kind == SEGMENT_PLAIN ? 0 : segment->strips.count + 1);
  fragment->segment = segment;
  OpStarts end = {fragment->def_count, fragment->ref_count, fragment->region_count};
  for (uint32_t i = fragment->op_count; i-- > 0; end = builder->starts.items[i])
    tie_op(fragment, &fragment->ops[i], builder->starts.items[i], end);
  tie_run(fragment, &fragment->top, 0, builder->top_count);
  for (uint32_t i = 0; i < fragment->region_count; i++)
    tie_region(fragment, &fragment->regions[i], &builder->regions.items[i]);
  EACH (def, fragment->defs, fragment->def_count)
    add_to_filter(fragment, def->name);
  EACH (ref, fragment->refs, fragment->ref_count)
    add_to_filter(fragment, ref->name);
  hand_over(builder, fragment);
  return fragment;
}
