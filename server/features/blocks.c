#include "features/blocks.h"

#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

Point point_of_op(const Op *op) {
  if (!op_region(op))
    return (Point){0};
  return (Point){op_region(op), op_block(op), op->flags & (OP_LABEL | OP_PARAMETERS) ? NULL : op};
}

Point point_at(Analysis *analysis, uint32_t offset) {
  Located located = analysis_locate(analysis, offset);
  const Def *def = mention_of(&located).def;
  if (def && def->kind == NAME_BLOCK)
    return (Point){op_region(def->op), def_block(def), NULL};
  const Op *op = located.op;
  if (op && op->region_count && op_is_function(op))
    return (Point){region_is_empty(op->regions) ? NULL : op->regions, 0, NULL};
  if (op)
    return point_of_op(op);
  return (Point){located.region, located.before ? op_block(located.before) : 0, NULL};
}

Point point_outer(Point point) {
  return point_of_op(point.region->parent);
}

static bool is_module_level(const Region *region) {
  return region->flags & REGION_SYMBOL_TABLE && !(region->flags & REGION_FUNCTION);
}

Point point_in_flow(Point point) {
  for (Point at = point; at.region; at = point_outer(at)) {
    if (at.region->block_count > 1 || region_is_function(at.region))
      return at;
    if (is_module_level(at.region))
      return at.region == point.region ? (Point){0} : point;
  }
  return point;
}

BlockPlace block_place(const Region *region, uint32_t block) {
  const Op *first = block_first(region, block);
  if (first && first->flags & OP_HIDDEN && op_next(first) && op_block(op_next(first)) == block)
    first = op_next(first);
  uint32_t start = first ? op_place(first, first->span).start : region_place(region).start;
  const Op *last = block_last(region, block);
  uint32_t end = last ? op_place(last, last->span).end : start;
  BlockPlace place = {{start, end > start ? end : start}, {start, start}};

  const Def *name = block_name(region, block);
  Span written = name && !(name->flags & DEF_IMPLICIT) ? def_place(name) : place.selection;
  if (written.start >= start && written.end <= place.span.end)
    place.selection = written;
  return place;
}

void distinct_targets(const Graph *graph, uint32_t node, Indices *out) {
  Map seen = {0};
  GRAPH_EACH (target, graph, node)
    if (!map_insert(&seen, (uint64_t)*target + 1)->number++)
      vec_push(out, *target);
  map_free(&seen);
}

uint32_t immediate_in(const Flow *flow, const DomTree *tree, uint32_t block) {
  return tree->parent[block] < flow->successors.count ? tree->parent[block] : NO_BLOCK;
}
