#include "analysis/flow.h"

#include "analysis/exits.h"
#include "analysis/state.h"
#include "ir/band.h"
#include "ir/walk.h"

typedef struct {
  uint32_t from;
  Name to;
} NamedEdge;

typedef struct {
  Flow *flow;
  VEC(NamedEdge) edges;
  uint32_t ended_blocks; // that have a terminator or an edge
  uint32_t last_ended;
} FlowReader;

// Only what runs.c sums up may be read here, since a flow is kept while those sums are.
static void read_op(FlowReader *reader, const Op *op) {
  Flow *flow = reader->flow;
  uint32_t block = op_block(op);
  uint32_t edges_before = reader->edges.count;
  EACH (def, op->defs, op->def_count)
    if (def->kind == NAME_BLOCK && def->name && !map_find(&flow->block_by_name, def->name))
      map_insert(&flow->block_by_name, def->name)->number = def_block(def);
  EACH (ref, op->refs, op->ref_count)
    if (ref->flags & REF_EDGE)
      vec_push(&reader->edges, (NamedEdge){block, ref->name});
  bool ends = op->flags & OP_TERMINATOR || reader->edges.count > edges_before;
  flow->incomplete |= op->flags & OP_BROKEN && (ends || op->flags & OP_LABEL);
  if (ends && reader->last_ended != block) {
    reader->last_ended = block;
    reader->ended_blocks++;
  }
}

static Graph resolve_edges(const FlowReader *reader, uint32_t block_count) {
  VEC(GraphEdge) edges = {0};
  vec_reserve(&edges, reader->edges.count);
  VEC_EACH (edge, &reader->edges) {
    uint32_t to = flow_block_named(reader->flow, edge->to);
    if (to < block_count)
      vec_push(&edges, (GraphEdge){edge->from, to});
    else
      reader->flow->incomplete = true;
  }
  Graph graph = graph_from_edges(block_count, edges.items, edges.count);
  vec_free(&edges);
  return graph;
}

static Flow *build_flow(const Region *region) {
  Flow *flow = xcalloc(1, sizeof *flow);
  flow->revision = region->cache.changed.graph;
  FlowReader reader = {.flow = flow, .last_ended = NO_BLOCK};
  map_reserve(&flow->block_by_name, region->block_count);
  VEC_EACH (run, &region->runs)
    if ((*run)->summary.flow.scale != SEQUENCE_EMPTY.scale)
      EACH (op, (*run)->ops, (*run)->count)
        read_op(&reader, op);
  flow->incomplete |= reader.ended_blocks < region->block_count || region->flags & REGION_DAMAGED;
  flow->successors = resolve_edges(&reader, region->block_count);
  flow->predecessors = graph_reverse(&flow->successors);
  flow->dominators = dom_tree_build(&flow->successors, &flow->predecessors, 0);
  vec_free(&reader.edges);
  return flow;
}

// Checks on several threads may ask at once. The first to finish wins.
Flow *analysis_flow(Analysis *analysis, const Region *region) {
  assert(may_read_flow_of(region));
  Flow *known = region->cache.flow;
  assert(!known || known->revision == region->cache.changed.graph);
  if (known)
    return known;
  Flow *flow = build_flow(region);
  if (!atomic_compare_exchange_strong(&((Region *)region)->cache.flow, &known, flow)) {
    flow_free(flow);
    return known;
  }
  analysis->counters.dominator_trees++;
  analysis->counters.graph_blocks += region->block_count;
  return flow;
}

void flow_free(Flow *flow) {
  if (!flow)
    return;
  graph_free(&flow->successors);
  graph_free(&flow->predecessors);
  dom_tree_free(&flow->dominators);
  dom_tree_free(&flow->post_dominators.tree);
  loops_free(&flow->loops.found);
  map_free(&flow->block_by_name);
  free(flow);
}

void flow_drop_small(const Analysis *analysis, SegmentModel *model) {
  enum { MOST_BLOCKS = 16 };
  if (!analysis->is_bulk || model->segment->kind != SEGMENT_PLAIN)
    return;
  EACH (region, model->regions, model->region_count)
    if (region->cache.flow && region->block_count <= MOST_BLOCKS)
      flow_free(atomic_exchange_explicit(&region->cache.flow, NULL, memory_order_relaxed));
}

uint32_t flow_block_named(const Flow *flow, Name name) {
  const MapSlot *slot = map_find(&flow->block_by_name, name);
  return slot && slot->number < (flow->successors.count ? flow->successors.count : NO_BLOCK)
             ? (uint32_t)slot->number
             : NO_BLOCK;
}

const DomTree *flow_post_dominators(Flow *flow) {
  assert(no_check_is_running());
  if (flow->post_dominators.revision == flow->revision)
    return &flow->post_dominators.tree;
  const Graph *successors = &flow->successors;
  uint32_t exit = successors->count;
  VEC(GraphEdge) edges = {0};
  for (uint32_t block = 0; block < exit; block++)
    GRAPH_EACH (to, successors, block)
      vec_push(&edges, (GraphEdge){*to, block});
  Indices exits = {0};
  graph_exits(successors, &flow->predecessors, &exits);
  VEC_EACH (block, &exits)
    vec_push(&edges, (GraphEdge){exit, *block});
  vec_free(&exits);
  Graph backward = graph_from_edges(exit + 1, edges.items, edges.count);
  Graph forward = graph_reverse(&backward);
  flow->post_dominators.revision = flow->revision;
  flow->post_dominators.tree = dom_tree_build(&backward, &forward, exit);
  graph_free(&backward);
  graph_free(&forward);
  vec_free(&edges);
  return &flow->post_dominators.tree;
}

const Loops *flow_loops(Flow *flow) {
  assert(no_check_is_running());
  if (flow->loops.revision != flow->revision) {
    flow->loops.revision = flow->revision;
    flow->loops.found = loops_find(&flow->successors, &flow->predecessors, &flow->dominators);
  }
  return &flow->loops.found;
}

static bool has_all_parts(const Flow *flow) {
  return flow && flow->post_dominators.revision == flow->revision &&
         flow->loops.revision == flow->revision;
}

bool flow_is_at_hand(Analysis *analysis, uint32_t offset) {
  enum { BLOCKS_IN_A_MILLISECOND = 2000 };
  const Region *region = analysis_locate(analysis, offset).region;
  for (; region; region = region_outer(region))
    if (region->block_count > BLOCKS_IN_A_MILLISECOND && !has_all_parts(region->cache.flow))
      return false;
  return true;
}

bool block_is_reachable(Analysis *analysis, const Region *region, uint32_t block) {
  return block == 0 || dom_tree_reaches(&analysis_flow(analysis, region)->dominators, block);
}

// Whether every path to `block` takes the first edge of `from`.
static bool first_edge_dominates(const Flow *flow, uint32_t from, uint32_t block) {
  if (flow->incomplete || !graph_degree(&flow->successors, from))
    return dom_tree_dominates(&flow->dominators, from, block);
  uint32_t to = graph_targets(&flow->successors, from)[0];
  uint32_t ways_in = 0;
  EACH (before, graph_targets(&flow->predecessors, to), graph_degree(&flow->predecessors, to))
    ways_in += dom_tree_reaches(&flow->dominators, *before) &&
               !dom_tree_dominates(&flow->dominators, to, *before);
  return ways_in == 1 && dom_tree_dominates(&flow->dominators, from, to) &&
         dom_tree_dominates(&flow->dominators, to, block);
}

static bool def_dominates_block(const Flow *flow, const Def *def, uint32_t block) {
  return def->flags & DEF_ON_FIRST_EDGE
             ? first_edge_dominates(flow, op_block(def->op), block)
             : dom_tree_dominates(&flow->dominators, op_block(def->op), block);
}

bool def_dominates_edge(const Flow *flow, const Def *def, uint32_t from, uint32_t to) {
  if (!dom_tree_reaches(&flow->dominators, from))
    return true;
  if (from != op_block(def->op))
    return def_dominates_block(flow, def, from);
  return !(def->flags & DEF_ON_FIRST_EDGE) || flow->incomplete ||
         !graph_degree(&flow->successors, from) || graph_targets(&flow->successors, from)[0] == to;
}

Availability def_availability(Analysis *analysis, const Def *def, const Op *op) {
  const Region *region = op_region(def->op);
  bool isolated = false;
  const Op *user = op;
  while (user && op_region(user) != region) {
    isolated |= !!(op_region(user)->flags & REGION_ISOLATED);
    user = op_next_out(user, (Sought){0, isolated ? 0 : REGION_ISOLATED, region});
  }
  if (region->flags & REGION_ROOT && def->flags & DEF_GLOBAL)
    return AVAILABLE;
  if (!user || isolated)
    return user ? BEYOND_ISOLATION : IN_OTHER_REGION;
  if (region->flags & REGION_ROOT || region->cache.state & REGION_NOT_SSA ||
      (region->flags & REGION_GRAPH && region->block_count == 1))
    return AVAILABLE;
  uint32_t block = op_block(user);
  bool same_block = block == op_block(def->op);
  if (same_block ? op_precedes(def->op, user)
                 : def_dominates_block(analysis_flow(analysis, region), def, block))
    return AVAILABLE;
  if (!block_is_reachable(analysis, region, block) ||
      !block_is_reachable(analysis, op_region(op), op_block(op)))
    return IN_UNREACHABLE_CODE;
  return same_block ? DEFINED_LATER : NOT_DOMINATING;
}

bool analysis_dominates(Analysis *analysis, const Def *def, const Op *op) {
  Availability availability = def_availability(analysis, def, op);
  return availability == AVAILABLE || availability == IN_UNREACHABLE_CODE;
}
