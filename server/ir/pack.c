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

static SegmentModel *allocate(const Builder *builder, size_t hole_count) {
  size_t ops = builder->ops.count * sizeof(Op);
  size_t defs = builder->defs.count * sizeof(Def);
  size_t refs = builder->refs.count * sizeof(Ref);
  size_t regions = builder->regions.count * sizeof(Region);
  size_t holes = hole_count * sizeof(Region *);
  char *next = arena_take(&builder->slab->terms.arena,
                          sizeof(SegmentModel) + ops + defs + refs + regions + holes);
  SegmentModel *model = place_array(&next, NULL, sizeof(SegmentModel));
  model->ops = place_array(&next, builder->ops.items, ops);
  model->defs = place_array(&next, builder->defs.items, defs);
  model->refs = place_array(&next, builder->refs.items, refs);
  model->regions = place_array(&next, NULL, regions);
  model->holes = place_array(&next, NULL, holes);
  model->op_count = builder->ops.count;
  model->def_count = builder->defs.count;
  model->ref_count = builder->refs.count;
  model->region_count = builder->regions.count;
  return model;
}

static void tie_op(SegmentModel *model, Op *op, OpStarts start, OpStarts end) {
  op->defs = model->defs + start.defs;
  op->refs = model->refs + start.refs;
  op->regions = model->regions + start.regions;
  op->def_count = end.defs - start.defs;
  op->ref_count = end.refs - start.refs;
  op->region_count = end.regions - start.regions;
  EACH (def, op->defs, op->def_count)
    def->op = op;
  EACH (region, op->regions, op->region_count)
    region->parent = op;
}

static void tie_run(SegmentModel *model, Run *run, uint32_t first, uint32_t end) {
  run->model = model;
  run->ops = model->ops + first;
  run->count = end - first;
  EACH (op, run->ops, run->count)
    op->run = run;
}

static void tie_region(SegmentModel *model, Region *region, const RegionDraft *draft) {
  region->context = draft->context;
  region->span = draft->inner;
  region->flags = draft->flags;
  region->hole = draft->content.hole;
  region->in_hole = region->hole != NO_HOLE;
  if (region->in_hole)
    model->holes[region->hole] = region;
  region->own.region = region;
  tie_run(model, &region->own, draft->first_op, draft->op_end);
}

static void give_slab(Builder *builder, SegmentModel *model) {
  enum { MOST_REMEMBERED_TERMS = 3000 }; // so that their table stays in the processor's cache
  Slab *slab = builder->slab;
  model->slab = slab;
  if (slab_has_room(slab))
    slab->users++;
  else
    builder->slab = NULL;
  if (!builder->slab || slab->terms.by_hash.count > MOST_REMEMBERED_TERMS)
    map_free(&slab->terms.by_hash);
}

static void hand_over(Builder *builder, SegmentModel *model) {
  model->contextual = builder->contextual;
  model->minds_log = builder->minds_log;
  VEC_EACH (finding, &builder->findings)
    vec_push(&model->findings, *finding);
  builder->findings.count = 0;
  build_rewind(builder, (BuildMark){0});
  give_slab(builder, model);
  arena_free(&builder->scratch);
  builder->memo = NULL;
  builder->contextual = builder->minds_log = false;
}

SegmentModel *pack_model(Builder *builder, Segment *segment) {
  SegmentModel *model =
      allocate(builder, segment->kind == SEGMENT_PLAIN ? 0 : segment->strips.count + 1);
  model->segment = segment;
  OpStarts end = {model->def_count, model->ref_count, model->region_count};
  for (uint32_t i = model->op_count; i-- > 0; end = builder->starts.items[i])
    tie_op(model, &model->ops[i], builder->starts.items[i], end);
  tie_run(model, &model->top, 0, builder->top_count);
  for (uint32_t i = 0; i < model->region_count; i++)
    tie_region(model, &model->regions[i], &builder->regions.items[i]);
  EACH (def, model->defs, model->def_count)
    filter_add(model->filter, def->name);
  EACH (ref, model->refs, model->ref_count)
    filter_add(model->filter, ref->name);
  hand_over(builder, model);
  return model;
}
