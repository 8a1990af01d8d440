#include "features/dominance.h"

#include "ir/walk.h"

Standing standing_of(Analysis *analysis, Point point, Direction direction) {
  Flow *flow = analysis_flow(analysis, point.region);
  bool forward = direction == DOMINANCE;
  const DomTree *tree = forward ? &flow->dominators : flow_post_dominators(flow);
  Standing standing = {.immediate = immediate_in(flow, tree, point.block)};
  if (!dom_tree_reaches(tree, point.block))
    return standing;
  dom_tree_children(tree, point.block, &standing.children);
  EACH (block, tree->order + tree->number[point.block], tree->size[point.block])
    vec_push(&standing.dominated, *block);
  dominance_frontier(forward ? &flow->successors : &flow->predecessors, tree, point.block,
                     &standing.frontier);
  return standing;
}

void standing_free(Standing *standing) {
  vec_free(&standing->children);
  vec_free(&standing->dominated);
  vec_free(&standing->frontier);
}

static uint32_t depth_of(Point point) {
  uint32_t depth = 0;
  for (; point.region; point = point_outer(point))
    depth++;
  return depth;
}

// Replaces both points by the operations around them until they are in one region, if any.
static void lift_together(Point *a, Point *b) {
  uint32_t depth_a = depth_of(*a);
  uint32_t depth_b = depth_of(*b);
  while (a->region != b->region) {
    if (depth_a >= depth_b) {
      *a = point_outer(*a);
      depth_a--;
    } else {
      *b = point_outer(*b);
      depth_b--;
    }
  }
}

// A block as a whole stands for its start.
static bool comes_first(Point a, Point b) {
  return b.op && (!a.op || op_precedes(a.op, b.op));
}

static bool comes_just_before(Point a, Point b) {
  const Op *previous = b.op ? op_previous_significant(b.op) : NULL;
  if (a.op)
    return previous == a.op;
  return b.op && (!previous || previous->flags & (OP_LABEL | OP_PARAMETERS) ||
                  op_block(previous) != b.block);
}

static Relation relation_in_region(Flow *flow, Point a, Point b) {
  Relation relation = {0};
  uint32_t common = dom_tree_common(&flow->dominators, a.block, b.block);
  if (common != NO_BLOCK)
    relation.common = point_in_flow((Point){a.region, common, NULL});
  if (a.block == b.block) {
    relation.properly_dominates = comes_first(a, b);
    relation.dominates = !comes_first(b, a);
    relation.immediately_dominates = comes_just_before(a, b);
    relation.post_dominates = !comes_first(a, b);
  } else {
    relation.dominates = relation.properly_dominates = common == a.block;
    relation.immediately_dominates = flow->dominators.parent[b.block] == a.block;
    relation.post_dominates = dom_tree_dominates(flow_post_dominators(flow), a.block, b.block);
  }
  return relation;
}

Relation relation_between(Analysis *analysis, Point first, Point second) {
  Point a = first;
  Point b = second;
  lift_together(&a, &b);
  if (!point_in_flow(a).region)
    return (Relation){0};
  Relation relation = relation_in_region(analysis_flow(analysis, a.region), a, b);
  // A nested region need not run, so what is in it dominates nothing outside.
  if (a.region != first.region)
    return (Relation){.common = relation.common};
  if (b.region != second.region) {
    relation.properly_dominates = relation.dominates;
    relation.post_dominates &= a.op != b.op;
    if (a.block == b.block)
      relation.immediately_dominates =
          a.op == second.region->parent && second.block == 0 &&
          (!second.op || comes_just_before((Point){second.region, 0, NULL}, second));
  }
  return relation;
}
