// A phi is trivial if one value dominates it in the graph of how values flow into phis. That finds
// chains and cycles of any shape in one pass.

#include "analysis/phis.h"

#include "analysis/flow.h"
#include "analysis/state.h"
#include "ir/place.h"
#include "ir/walk.h"

bool def_is_phi(const Def *def) {
  const Op *op = def->op;
  return def->kind == NAME_VALUE &&
         (op->flags & OP_PHI || (op->flags & OP_LABEL && op_block(op) > 0));
}

uint32_t edge_argument_count(const Op *op, const Ref *edge) {
  uint32_t count = 0;
  for (const Ref *ref = edge; (ref = edge_next_argument(op, ref));)
    count++;
  return count;
}

const Ref *edge_next_argument(const Op *op, const Ref *after) {
  for (const Ref *ref = after + 1; ref < op->refs + op->ref_count && !(ref->flags & REF_EDGE);
       ref++)
    if (ref->flags & REF_ARGUMENT)
      return ref;
  return NULL;
}

const Ref *phi_entry_block(const Op *phi, const Ref *incoming) {
  for (const Ref *ref = incoming + 1;
       ref < phi->refs + phi->ref_count && !(ref->flags & REF_INCOMING); ref++)
    if (ref->flags & REF_PREDECESSOR)
      return ref;
  return NULL;
}

static void add_entries(const Flow *flow, const Op *phi, IncomingList *out) {
  EACH (ref, phi->refs, phi->ref_count) {
    const Ref *block = ref->flags & REF_INCOMING ? phi_entry_block(phi, ref) : NULL;
    if (block)
      vec_push(out, (Incoming){flow_block_named(flow, block->name), phi, ref});
  }
}

static const Ref *edge_argument(const Op *op, const Ref *edge, uint32_t index) {
  const Ref *ref = edge->flags & REF_OPAQUE_EDGE ? NULL : edge_next_argument(op, edge);
  for (; ref && index; index--)
    ref = edge_next_argument(op, ref);
  return ref;
}

static void add_branches(const Flow *flow, const Def *argument, uint32_t from, IncomingList *out) {
  const Op *label = argument->op;
  uint32_t index = (uint32_t)(argument - op_def_of_kind(label, NAME_VALUE));
  for (const Op *op = block_first(op_region(label), from); op && op_block(op) == from;
       op = op_next(op))
    EACH (ref, op->refs, op->ref_count)
      if (ref->flags & REF_EDGE && flow_block_named(flow, ref->name) == op_block(label))
        vec_push(out, (Incoming){from, op, edge_argument(op, ref, index)});
}

void analysis_incoming(Analysis *analysis, const Def *phi, IncomingList *out) {
  const Flow *flow = analysis_flow(analysis, op_region(phi->op));
  if (phi->op->flags & OP_PHI) {
    add_entries(flow, phi->op, out);
    return;
  }
  uint32_t block = op_block(phi->op);
  uint32_t previous = NO_BLOCK;
  EACH (from, graph_targets(&flow->predecessors, block), graph_degree(&flow->predecessors, block)) {
    if (*from != previous)
      add_branches(flow, phi, *from, out);
    previous = *from;
  }
}

// In RegionCache.trivial_phis, by the name of the phi.
typedef struct {
  Name key; // see key_of
  Name name;
  NameKind kind;
  char spelling[];
} OnlyValue;

static const OnlyValue *only_value_of(const Def *phi) {
  const RegionCache *cache = &op_region(phi->op)->cache;
  assert(cache->trivial_phis.revision == cache->changed.phi_operands);
  return map_get(&cache->trivial_phis.by_name, phi->name);
}

const char *phi_only_value(const Def *phi) {
  const OnlyValue *only = only_value_of(phi);
  return only ? only->spelling : NULL;
}

bool phi_only_value_is_named_in(const Def *phi, const Region *region) {
  const OnlyValue *only = only_value_of(phi);
  const Binding *meant = lookup_name(op_region(phi->op), only->kind, only->name);
  return only->kind == NAME_LITERAL ||
         (meant && meant == lookup_name(region, only->kind, only->name));
}

void forget_trivial_phis(Region *region) {
  EACH (slot, region->cache.trivial_phis.by_name.slots, region->cache.trivial_phis.by_name.capacity)
    free(slot->pointer);
  map_free(&region->cache.trivial_phis.by_name);
}

// A phi, or another value by a place where it is passed on. Node 0 stands for anything at all.
typedef struct {
  const Op *op;
  const Def *phi;
  const Ref *value;
} ValueNode;

typedef struct {
  Analysis *analysis;
  const Region *region;
  const Flow *flow;
  VEC(ValueNode) nodes;
  VEC(GraphEdge) edges;
  Map node_by_value;
  Span *arguments; // by block: the nodes of its arguments
} ValueGraph;

static void add_phis(ValueGraph *graph, const Op *op) {
  uint32_t first = graph->nodes.count;
  EACH (def, op->defs, op->def_count) {
    if (!def_is_phi(def) || !def->name)
      continue;
    MapSlot *slot = map_insert(&graph->node_by_value, def->name);
    if (slot->number || op->flags & OP_BROKEN) {
      vec_push(&graph->edges, (GraphEdge){0, (uint32_t)slot->number});
      vec_push(&graph->edges, (GraphEdge){0, graph->nodes.count});
    }
    slot->number = graph->nodes.count;
    vec_push(&graph->nodes, (ValueNode){.op = op, .phi = def});
  }
  if (op->flags & OP_LABEL)
    graph->arguments[op_block(op)] = (Span){first, graph->nodes.count};
}

static Name key_of(const Ref *value) {
  return value->result ? hash_combine(value->name, value->result) | 1 : value->name;
}

static uint32_t node_of(ValueGraph *graph, const Op *op, const Ref *value) {
  if (!value || !value->name)
    return 0;
  MapSlot *slot = map_insert(&graph->node_by_value, key_of(value));
  if (!slot->number) {
    slot->number = graph->nodes.count;
    vec_push(&graph->edges, (GraphEdge){0, graph->nodes.count});
    vec_push(&graph->nodes, (ValueNode){.op = op, .value = value});
  }
  return (uint32_t)slot->number;
}

static void add_flow(ValueGraph *graph, const Op *op, const Ref *value, uint32_t phi) {
  uint32_t from = node_of(graph, op, value);
  vec_push(&graph->edges, (GraphEdge){from, phi});
}

static void add_edge_flows(ValueGraph *graph, const Op *op, const Ref *edge) {
  Span arguments = graph->arguments[flow_block_named(graph->flow, edge->name)];
  const Ref *value = edge->flags & REF_OPAQUE_EDGE ? NULL : edge;
  for (uint32_t node = arguments.start; node < arguments.end; node++) {
    value = value ? edge_next_argument(op, value) : NULL;
    add_flow(graph, op, value, node);
  }
}

// Parallel edges lie side by side.
static uint32_t count_predecessors(const Flow *flow, uint32_t block) {
  const uint32_t *from = graph_targets(&flow->predecessors, block);
  uint32_t count = 0;
  for (uint32_t i = 0; i < graph_degree(&flow->predecessors, block); i++)
    count += i == 0 || from[i] != from[i - 1];
  return count;
}

static void add_flows(ValueGraph *graph, const Op *op) {
  const Def *phi = op->flags & OP_PHI ? op_def_of_kind(op, NAME_VALUE) : NULL;
  uint32_t node = phi ? (uint32_t)map_find(&graph->node_by_value, phi->name)->number : 0;
  uint32_t entries = 0;
  EACH (ref, op->refs, op->ref_count) {
    if (ref->flags & REF_EDGE)
      add_edge_flows(graph, op, ref);
    if (phi && ref->flags & REF_INCOMING) {
      add_flow(graph, op, ref, node);
      entries++;
    }
  }
  // An entry that is still to be written may bring any value.
  if (phi && entries < count_predecessors(graph->flow, op_block(op)))
    add_flow(graph, op, NULL, node);
}

static void read_phis(ValueGraph *graph) {
  const Region *region = graph->region;
  graph->arguments = xcalloc(region->block_count, sizeof *graph->arguments);
  map_reserve(&graph->node_by_value, region->block_count * 2);
  vec_push(&graph->nodes, (ValueNode){0});
  VEC_EACH (run, &region->runs)
    if ((*run)->summary.flags & RUN_HAS_PHIS)
      EACH (op, (*run)->ops, (*run)->count)
        if (op->flags & (OP_LABEL | OP_PHI))
          add_phis(graph, op);
}

static void read_flow_or_phis(void *context, size_t item, unsigned worker) {
  (void)worker;
  ValueGraph *graph = context;
  if (item == 0)
    graph->flow = analysis_flow(graph->analysis, graph->region);
  else
    read_phis(graph);
}

// Returns false if some edges are not known.
static bool read_values(ValueGraph *graph) {
  enum { BLOCKS_WORTH_A_THREAD = 2000 };
  const Region *region = graph->region;
  bool is_large = region->block_count >= BLOCKS_WORTH_A_THREAD;
  const Flow *known = region->cache.flow;
  if (known && known->incomplete)
    return false;
  parallel_for(2, is_large && !known ? 1 : 2, read_flow_or_phis, graph);
  if (graph->flow->incomplete)
    return false;
  VEC_EACH (run, &region->runs)
    EACH (op, (*run)->ops, (*run)->count)
      add_flows(graph, op);
  return true;
}

static OnlyValue *spell(const Language *language, const ValueNode *node, Name key) {
  Buffer text = {0};
  if (node->phi) {
    def_print(language, node->phi, &text);
  } else {
    op_text(node->op, node->value->span, &text);
    if (op_byte(node->op, node->value->span.end) == '#')
      buffer_format(&text, "#%u", node->value->result);
  }
  OnlyValue *only = xmalloc(sizeof *only + text.size + 1);
  only->key = key;
  only->name = node->phi ? node->phi->name : node->value->name;
  only->kind = node->phi ? NAME_VALUE : node->value->kind;
  memcpy(only->spelling, buffer_str(&text).data, text.size + 1);
  buffer_free(&text);
  return only;
}

static void queue_definitions(Analysis *analysis, const Region *region, Name name) {
  const Binding *binding = region_stays(region) ? lookup_name(region, NAME_VALUE, name) : NULL;
  for (const Def *def = binding ? binding->defs : NULL; def; def = def->next)
    queue_op(analysis, def->op, NEEDS_FLOW);
}

// Takes the region's entry for `phi` if that still holds, and else makes one.
static OnlyValue *only_value_for(const ValueGraph *graph, Name phi, const ValueNode *source) {
  Name key = source->phi ? source->phi->name : key_of(source->value);
  MapSlot *before = map_find(&graph->region->cache.trivial_phis.by_name, phi);
  OnlyValue *only = before ? before->pointer : NULL;
  if (only && only->key == key) {
    before->pointer = NULL;
    return only;
  }
  queue_definitions(graph->analysis, graph->region, phi);
  return spell(graph->analysis->language, source, key);
}

static void collect_trivial(const ValueGraph *graph, Map *found) {
  Graph forward = graph_from_edges(graph->nodes.count, graph->edges.items, graph->edges.count);
  Graph backward = graph_reverse(&forward);
  DomTree tree = dom_tree_build(&forward, &backward, 0);
  const ValueNode *source = graph->nodes.items;
  map_reserve(found, graph->region->cache.trivial_phis.by_name.count);
  // In this order a subtree follows its top, which is the value that all of it carries.
  for (uint32_t i = 1; i < tree.reached; i++) {
    const ValueNode *node = &graph->nodes.items[tree.order[i]];
    if (tree.parent[tree.order[i]] == 0)
      source = node;
    else if (dom_tree_reaches(&graph->flow->dominators, op_block(node->op)))
      map_insert(found, node->phi->name)->pointer = only_value_for(graph, node->phi->name, source);
  }
  dom_tree_free(&tree);
  graph_free(&forward);
  graph_free(&backward);
}

void update_trivial_phis(Analysis *analysis, Region *region) {
  RegionCache *cache = &region->cache;
  if (cache->trivial_phis.revision == cache->changed.phi_operands)
    return;
  cache->trivial_phis.revision = cache->changed.phi_operands;
  Map found = {0};
  if (region->summary.flags & RUN_HAS_PHIS && region->block_count > 1) {
    ValueGraph graph = {.analysis = analysis, .region = region};
    if (read_values(&graph))
      collect_trivial(&graph, &found);
    vec_free(&graph.nodes);
    vec_free(&graph.edges);
    free(graph.arguments);
    map_free(&graph.node_by_value);
    analysis->counters.phi_analyses++;
  }
  EACH (outdated, region->cache.trivial_phis.by_name.slots,
        region->cache.trivial_phis.by_name.capacity)
    if (outdated->pointer)
      queue_definitions(analysis, region, outdated->key);
  forget_trivial_phis(region);
  region->cache.trivial_phis.by_name = found;
}
