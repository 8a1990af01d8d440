#include "analysis/link.h"

#include "analysis/aliases.h"
#include "analysis/bands.h"
#include "analysis/bindings.h"
#include "analysis/explain.h"
#include "analysis/flow.h"
#include "analysis/move.h"
#include "analysis/numbering.h"
#include "analysis/phis.h"
#include "analysis/resolve.h"
#include "analysis/runs.h"
#include "analysis/stores.h"
#include "base/trace.h"
#include "ir/walk.h"

static void prepare_region(Analysis *analysis, Region *region) {
  summarize_run(&region->own);
  vec_push(&region->runs, &region->own);
  note_graph_changed(analysis, region);
  if (region->in_hole)
    return;
  if (region->flags & REGION_NUMBERED)
    number_region(analysis, region);
  lay_out_region(region);
  bind_inner_defs(region);
}

void prepare_model(Analysis *analysis, SegmentModel *model) {
  model->link.state = MODEL_NEW;
  model->link.queued = ALL_OPS;
  EACH (op, model->ops, model->op_count)
    op->state = NEEDS_ALL;
  VEC_EACH (finding, &model->findings)
    if (finding->kind->severity == SEVERITY_ERROR && finding->op < model->op_count)
      model->ops[finding->op].state |= FAILED_LOWERING;
  EACH (def, model->defs, model->def_count)
    if (def_is_of_root(def))
      model->link.state |= MODEL_HAS_ROOT_NAMES;
  summarize_run(&model->top);
  EACH (region, model->regions, model->region_count)
    prepare_region(analysis, region);
}

void discard_model(SegmentModel *model) {
  EACH (region, model->regions, model->region_count) {
    vec_free(&region->runs);
    map_free(&region->bindings);
    forget_trivial_phis(region);
    flow_free(region->cache.flow);
    aliases_free(region->cache.aliases);
  }
  free(model->link.highlights);
  segment_model_free(model);
}

// A rule may read an operation's neighbours and children. Numbering looks past broken ones.
static void queue_surroundings(Analysis *analysis, const Run *run) {
  if (!run->count)
    return;
  queue_op(analysis, run->region->parent, NEEDS_CHECKING);
  queue_op(analysis, op_next_significant(&run->ops[run->count - 1]), NEEDS_CHECKING);
  Op *before = run->ops;
  do {
    before = op_previous_significant(before);
    queue_op(analysis, before, NEEDS_CHECKING);
  } while (before && before->flags & OP_BROKEN && run->region->flags & REGION_NUMBERED &&
           !(op_model(before)->link.state & (MODEL_CHANGING | MODEL_MOVING)));
}

static void leave_host(Analysis *analysis, const SegmentModel *model) {
  if (!region_stays(model->top.region))
    return;
  queue_surroundings(analysis, &model->top);
  list_region(analysis, model->top.region, 0);
}

static void leave(Analysis *analysis, SegmentModel *model) {
  map_remove(&analysis->model_by_id, model->id);
  analysis->models_expecting_errors -= model->may_expect_error;
  leave_host(analysis, model);
  EACH (ref, model->refs, model->ref_count)
    if (ref->binding && region_stays(ref->binding->region))
      release_ref(analysis, ref);
  EACH (def, model->defs, model->def_count)
    if (def->binding && region_stays(def->binding->region))
      unbind_def(analysis, def);
}

static const Region *root_around(const Segment *segment) {
  while (segment->parent)
    segment = segment->parent;
  return segment_model(segment)->regions;
}

static void detach_moved(Analysis *analysis, SegmentModel *model) {
  leave_host(analysis, model);
  unlink_model(analysis, model, root_around(model->segment));
}

static void want_regroup(SegmentModels *owners, SegmentModel *owner) {
  if (!(owner->link.state & MODEL_REGROUP))
    vec_push(owners, owner);
  owner->link.state |= MODEL_REGROUP;
}

// The usual keystroke: one run takes the place of another, and often nothing else has to move.
static void replace_run(Analysis *analysis, Run *old, Run *run) {
  Region *region = run->region;
  run->index = old->index;
  run->first_block = old->first_block;
  region->runs.items[run->index] = run;
  old->region = NULL;
  if (memcmp(&old->summary, &run->summary, sizeof run->summary) != 0)
    list_region(analysis, region, REGION_NEEDS_LAYOUT);
}

static void attach_moved(Analysis *analysis, SegmentModel *model, Region *host,
                         SegmentModels *owners) {
  if (region_stays(model->top.region))
    want_regroup(owners, model->top.region->own.model);
  model->top.region = host;
  set_root_within(analysis, model, region_root(host));
  want_regroup(owners, host->own.model);
}

static void attach_new(Analysis *analysis, const Arrival *arrival, SegmentModels *owners) {
  SegmentModel *model = segment_model(arrival->segment);
  Region *host = arrival->host;
  model->id = ++analysis->last_model_id;
  map_insert(&analysis->model_by_id, model->id)->pointer = model;
  analysis->models_expecting_errors += model->may_expect_error;
  vec_push(&analysis->queue, model);
  model->top.region = host;
  model->root = host ? region_root(host) : model->regions;
  if (arrival->segment->kind != SEGMENT_PLAIN)
    EACH (region, model->regions, model->region_count)
      if (region->in_hole)
        list_region(analysis, region, REGION_NEEDS_LAYOUT);
  if (arrival->old && arrival->old->top.region == host && region_stays(host))
    replace_run(analysis, &arrival->old->top, &model->top);
  else if (host)
    want_regroup(owners, host->own.model);
}

static bool is_move(const Arrival *arrival) {
  return arrival->old == segment_model(arrival->segment);
}

static void regroup(Analysis *analysis, SegmentModel *owner) {
  owner->link.state &= ~MODEL_REGROUP;
  EACH (region, owner->regions, owner->region_count) {
    if (region->in_hole) {
      region->runs.count = 1;
      list_region(analysis, region, REGION_NEEDS_LAYOUT);
    }
  }
  Segment *const *segments = analysis->segment_tree.segments.items;
  for (uint32_t i = owner->segment->index + 1; i < owner->segment->end; i = segments[i]->end) {
    Run *run = &segment_model(segments[i])->top;
    run->index = run->region->runs.count;
    vec_push(&run->region->runs, run);
  }
}

static void place_runs(Analysis *analysis, const Arrivals *arrivals) {
  SegmentModels owners = {0};
  VEC_EACH (arrival, arrivals) {
    if (is_move(arrival))
      attach_moved(analysis, arrival->old, arrival->host, &owners);
    else
      attach_new(analysis, arrival, &owners);
  }
  VEC_EACH (gone, &analysis->departed)
    if (region_stays((*gone)->top.region))
      want_regroup(&owners, (*gone)->top.region->own.model);
  VEC_EACH (owner, &owners)
    regroup(analysis, *owner);
  vec_free(&owners);
  VEC_EACH (arrival, arrivals)
    if (region_stays(arrival->host))
      queue_surroundings(analysis, &segment_model(arrival->segment)->top);
}

static bool sequences_differ(SequenceHash a, SequenceHash b) {
  return a.value != b.value || a.scale != b.scale;
}

static void arrange_blocks(Analysis *analysis, Region *region) {
  if (region->flags & REGION_NUMBERED)
    number_region(analysis, region);
  else if (!(region->cache.state & REGION_NEEDS_LAYOUT))
    return;
  struct RunSummary before = region->summary;
  lay_out_region(region);
  if (!region_stays(region))
    return;
  if (sequences_differ(before.phis, region->summary.phis))
    note_phi_operands_changed(analysis, region);
  if (!sequences_differ(before.flow, region->summary.flow) &&
      !((before.flags ^ region->summary.flags) & RUN_LEADS_WITH_LABEL))
    return;
  note_graph_changed(analysis, region);
  queue_within(analysis, region, 0, NEEDS_FLOW);
  if (tracing)
    explain_changed_graph(analysis, region);
}

static void analyse_region(Analysis *analysis, Region *region) {
  bool not_ssa = region->flags & REGION_MAYBE_SSA && region->cache.reassignments &&
                 !(region->summary.flags & RUN_PROVES_SSA);
  if (not_ssa != !!(region->cache.state & REGION_NOT_SSA) && region_stays(region))
    queue_within(analysis, region, 0, NEEDS_CHECKING);
  update_trivial_phis(analysis, region);
  update_never_stored(analysis, region);
  region->cache.state = not_ssa ? REGION_NOT_SSA : 0;
}

static void drop_dead_from_queue(Analysis *analysis) {
  uint32_t kept = 0;
  VEC_EACH (model, &analysis->queue)
    if (!((*model)->link.state & MODEL_DEAD))
      analysis->queue.items[kept++] = *model;
  analysis->queue.count = kept;
}

static uint32_t run_def_count(const Run *run) {
  if (!run->count)
    return 0;
  const Op *last = &run->ops[run->count - 1];
  return (uint32_t)(last->defs + last->def_count - run->ops->defs);
}

// A table that grew step by step would be filled again each time.
static void reserve_bindings(Region *region) {
  uint32_t count = 0;
  VEC_EACH (run, &region->runs)
    count += run_def_count(*run);
  map_reserve(&region->bindings, count);
}

static void bind_outer_defs(Analysis *analysis, const SegmentModel *model) {
  if (!model->top.region)
    return; // a root defines nothing
  EACH (op, model->top.ops, model->top.count) {
    EACH (def, op->defs, op->def_count) {
      const Region *scope = def_is_of_root(def) ? model->root : model->top.region;
      map_prefetch(&scope->bindings, def->name);
    }
  }
  // The outermost definitions come first, and prepare_model has bound the others of its regions.
  bool binds_all =
      model->link.state & MODEL_HAS_ROOT_NAMES || model->segment->kind != SEGMENT_PLAIN;
  EACH (def, model->defs, binds_all ? model->def_count : run_def_count(&model->top))
    bind_def(analysis, def);
}

static void bind_names(Analysis *analysis, const Arrivals *arrivals) {
  VEC_EACH (region, &analysis->changed_regions)
    if (*region && !region_stays(*region))
      reserve_bindings(*region);
  VEC_EACH (arrival, arrivals)
    if (!is_move(arrival))
      bind_outer_defs(analysis, segment_model(arrival->segment));
  enum { AHEAD = 8 };
  Def *const *unbound = analysis->unbound.items;
  for (uint32_t i = 0; i < analysis->unbound.count; i++) {
    if (i + AHEAD < analysis->unbound.count)
      map_prefetch(&op_region(unbound[i + AHEAD]->op)->bindings, unbound[i + AHEAD]->name);
    bind_def(analysis, unbound[i]);
  }
  vec_free(&analysis->unbound);
  bands_build(analysis);
  queue_users_of_changed_bindings(analysis);
  if (arrivals->count)
    aliases_trim(analysis, segment_model(arrivals->items->segment)->root);
}

typedef struct {
  Analysis *analysis;
  Bindings uncounted[PARALLEL_MOST_WORKERS];
} Resolving;

// No other segment model has a part in a region that is not in a hole.
static void resolve_and_analyse(void *context, size_t item, unsigned worker) {
  Resolving *resolving = context;
  SegmentModel *model = resolving->analysis->queue.items[item];
  resolve_model(model, &resolving->uncounted[worker]);
  if (!(model->link.state & MODEL_NEW))
    return; // its regions are analysed through changed_regions
  EACH (region, model->regions, model->region_count)
    if (!region->in_hole)
      analyse_region(resolving->analysis, region);
  flow_drop_small(resolving->analysis, model);
}

static void resolve_names(Analysis *analysis) {
  Resolving resolving = {.analysis = analysis};
  for_each_queued(analysis, resolve_and_analyse, &resolving);
  EACH (uncounted, resolving.uncounted, PARALLEL_MOST_WORKERS) {
    VEC_EACH (binding, uncounted)
      add_use(analysis, *binding);
    vec_free(uncounted);
  }
  recycle_empty_bindings(analysis);
}

static void take_out_old(Analysis *analysis, const Arrivals *arrivals) {
  VEC_EACH (model, &analysis->departed)
    leave(analysis, *model);
  VEC_EACH (arrival, arrivals)
    if (is_move(arrival))
      detach_moved(analysis, arrival->old);
  drop_dead_from_queue(analysis);
}

// Numbering may list further regions meanwhile.
static void arrange_changed_regions(Analysis *analysis) {
  for (uint32_t i = 0; i < analysis->changed_regions.count; i++)
    arrange_blocks(analysis, analysis->changed_regions.items[i]);
}

static void analyse_changed_regions(Analysis *analysis) {
  VEC_EACH (region, &analysis->changed_regions)
    analyse_region(analysis, *region);
  analysis->changed_regions.count = 0;
}

static void forget_changes(Analysis *analysis, const Arrivals *arrivals) {
  VEC_EACH (arrival, arrivals)
    segment_model(arrival->segment)->link.state &= ~(MODEL_NEW | MODEL_MOVING);
  VEC_EACH (model, &analysis->departed)
    discard_model(*model);
  analysis->departed.count = 0;
}

// Each comment says what holds after the phase below it.
void link_models(Analysis *analysis, const Arrivals *arrivals) {
  // No binding that stays has a definition or a counted use in a model that leaves or moves.
  take_out_old(analysis, arrivals);
  // No region is in a band, until its names are bound.
  bands_clear(analysis);
  // Each region lists its runs in order, so its operations can be walked.
  place_runs(analysis, arrivals);
  // Each operation knows its block, and the revision of each changed graph has moved.
  arrange_changed_regions(analysis);
  // Each definition is in its binding, and the users of each changed binding are queued.
  bind_names(analysis, arrivals);
  // Each reference is bound, and uses are counted.
  resolve_names(analysis);
  // Trivial phis and never-stored loads are current. The queue has all that must be checked.
  analyse_changed_regions(analysis);
  // Nothing is marked as new or moving, and the old models are freed.
  forget_changes(analysis, arrivals);
}
