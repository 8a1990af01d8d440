#include "analysis/state.h"

#include "analysis/flow.h"

// Starting a thread costs about as much as resolving or checking this many segment models.
enum { MODELS_PER_THREAD = 32 };

void queue_op(Analysis *analysis, Op *op, unsigned needs) {
  if (!op)
    return;
  SegmentModel *model = op_model(op);
  if (!model->link.queued) {
    assert(!analysis->in_parallel);
    vec_push(&analysis->queue, model);
  }
  model->link.queued |= op_bit(model, op);
  op->state |= needs;
}

// This takes the region's whole statement, which costs little more and needs no walk of the model.
void queue_within(Analysis *analysis, const Region *region, unsigned having, unsigned needs) {
  const Segment *owner = region->own.model->segment;
  for (uint32_t i = owner->index; i < owner->end; i++) {
    SegmentModel *model = segment_model(analysis->segment_tree.segments.items[i]);
    EACH (op, model->ops, model->op_count)
      if ((op->state & having) == having)
        queue_op(analysis, op, needs);
  }
}

void list_region(Analysis *analysis, Region *region, unsigned needs) {
  assert(!analysis->in_parallel);
  if (!(region->cache.state & REGION_LISTED))
    vec_push(&analysis->changed_regions, region);
  region->cache.state |= REGION_LISTED | needs;
}

// The stale flow goes at once, since checks on several threads could not agree on when to free it.
void note_graph_changed(Analysis *analysis, Region *region) {
  RegionCache *cache = &region->cache;
  cache->changed.graph = analysis->revision;
  cache->changed.phi_operands = analysis->revision;
  cache->changed.variables = analysis->revision;
  flow_free(atomic_exchange_explicit(&cache->flow, NULL, memory_order_relaxed));
}

void note_phi_operands_changed(Analysis *analysis, Region *region) {
  region->cache.changed.phi_operands = analysis->revision;
}

void note_variables_changed(Analysis *analysis, Region *region) {
  region->cache.changed.variables = analysis->revision;
  list_region(analysis, region, 0);
}

void for_each_queued(Analysis *analysis, ParallelTask *task, void *context) {
  analysis->in_parallel = true;
  parallel_for(analysis->queue.count, MODELS_PER_THREAD, task, context);
  analysis->in_parallel = false;
}
