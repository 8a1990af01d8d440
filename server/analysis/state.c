#include "analysis/state.h"

void queue_op(Analysis *analysis, Op *op, unsigned needs) {
  if (!op)
    return;
  SegmentModel *model = op_model(op);
  if (!model->queued)
    vec_push(&analysis->queue, model);
  model->queued |= op_bit(model, op);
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
  if (!(region->state & REGION_LISTED))
    vec_push(&analysis->changed_regions, region);
  region->state |= REGION_LISTED | needs;
}
