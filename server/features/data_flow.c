#include "features/data_flow.h"

#include "analysis/phis.h"
#include "analysis/stores.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

// A constant can have thousands of uses, which would leave no room for anything else.
enum { MOST_NEW_NEIGHBOURS = 8, MOST_NEW_IF_EXPANDED = 100, MOST_SLOT_USES = 200 };

typedef struct {
  DataNode node;
  LinkKind kind;
} Neighbour;

typedef VEC(Neighbour) Neighbours;

static DataNode node_of_def(const Def *def) {
  return (DataNode){def->op, .argument = def->op->flags & (OP_LABEL | OP_PARAMETERS) ? def : NULL};
}

Span data_node_place(const DataNode *node) {
  const Def *def = node->argument ? node->argument : op_def_of_kind(node->op, NAME_VALUE);
  return def && span_size(def->span) ? def_place(def) : op_place(node->op, node->op->name);
}

static void add_op(Neighbours *out, const Op *op, LinkKind kind) {
  vec_push(out, (Neighbour){{.op = op}, kind});
}

static void add_definition(Neighbours *out, const Ref *ref) {
  const Def *def = ref && !(ref->flags & REF_MARKER) ? ref_definition(ref) : NULL;
  // Outside SSA form there are several.
  for (; def; def = def->next)
    if (def->kind == NAME_VALUE)
      vec_push(out, (Neighbour){node_of_def(def), LINK_OPERAND});
}

static bool has_inner_flow(const Op *op) {
  return op && op->region_count && !(op->flags & OP_HIDDEN) && !op_is_function(op);
}

// Whether it may hand its operands to the operation around it.
static bool leaves_region(const Op *op) {
  return op->flags & (OP_TERMINATOR | OP_UNKNOWN) && !op->def_count && op->ref_count &&
         !op_ref_with(op, REF_EDGE) && op == block_last(op_region(op), op_block(op));
}

static void add_argument_sources(Analysis *analysis, const Def *argument, Neighbours *out) {
  if (def_is_phi(argument)) {
    IncomingList list = {0};
    analysis_incoming(analysis, argument, &list);
    VEC_EACH (incoming, &list)
      add_definition(out, incoming->ref);
    vec_free(&list);
  } else if (has_inner_flow(op_parent(argument->op))) {
    add_op(out, op_parent(argument->op), LINK_REGION);
  }
}

static void add_sources(Analysis *analysis, const Op *op, Neighbours *out) {
  EACH (ref, op->refs, op->ref_count)
    if (!(ref->flags & REF_ARGUMENT))
      add_definition(out, ref);
  ReachingStores reaching = {0};
  if (op->flags & OP_LOAD && analysis_reaching_stores(analysis, op, &reaching))
    VEC_EACH (store, &reaching.stores)
      add_op(out, *store, LINK_MEMORY);
  vec_free(&reaching.stores);
  if (!has_inner_flow(op))
    return;
  EACH (region, op->regions, op->region_count) {
    for (uint32_t block = 0; block < region->block_count; block++) {
      const Op *last = block_last(region, block);
      if (last && leaves_region(last))
        add_op(out, last, LINK_REGION);
    }
  }
}

// The argument of a block that a branch passes `ref` to, or NULL.
static const Def *receiving_argument(const Op *branch, const Ref *ref) {
  uint32_t position = 0;
  while (ref != branch->refs && !(ref->flags & REF_EDGE)) {
    ref--;
    position += (ref->flags & REF_ARGUMENT) != 0;
  }
  const Def *block = ref->flags & REF_EDGE ? ref_target(ref) : NULL;
  uint32_t count = 0;
  const Def *arguments = block && block->kind == NAME_BLOCK
                             ? block_arguments(op_region(block->op), def_block(block), &count)
                             : NULL;
  return position < count ? &arguments[position] : NULL;
}

static void add_users(Analysis *analysis, const Def *def, Neighbours *out) {
  if (def->kind != NAME_VALUE || !def->binding)
    return;
  const Uses *uses = analysis_uses(analysis, def->binding);
  VEC_EACH (use, uses) {
    const Def *argument =
        use->ref->flags & REF_ARGUMENT ? receiving_argument(use->op, use->ref) : NULL;
    if (argument)
      vec_push(out, (Neighbour){node_of_def(argument), LINK_OPERAND});
    else if (!(use->ref->flags & REF_MARKER))
      add_op(out, use->op, LINK_OPERAND);
  }
}

static bool store_reaches(Analysis *analysis, const Op *store, const Op *load) {
  ReachingStores reaching = {0};
  bool reaches = false;
  if (analysis_reaching_stores(analysis, load, &reaching))
    VEC_EACH (other, &reaching.stores)
      reaches |= *other == store;
  vec_free(&reaching.stores);
  return reaches;
}

static void add_reached_loads(Analysis *analysis, const Op *store, Neighbours *out) {
  const Ref *address = op_ref_with(store, REF_ADDRESS);
  const Def *slot = address ? ref_target(address) : NULL;
  if (!slot || !(slot->op->flags & OP_SLOT) || slot->binding->use_count > MOST_SLOT_USES)
    return;
  Neighbours users = {0};
  add_users(analysis, slot, &users);
  VEC_EACH (user, &users)
    if (user->node.op->flags & OP_LOAD && store_reaches(analysis, store, user->node.op))
      add_op(out, user->node.op, LINK_MEMORY);
  vec_free(&users);
}

static void add_destinations(Analysis *analysis, const Op *op, Neighbours *out) {
  EACH (def, op->defs, op->def_count)
    add_users(analysis, def, out);
  if (op->flags & OP_STORE)
    add_reached_loads(analysis, op, out);
  if (leaves_region(op) && has_inner_flow(op_parent(op)))
    add_op(out, op_parent(op), LINK_REGION);
  if (!has_inner_flow(op))
    return;
  EACH (region, op->regions, op->region_count) {
    uint32_t count = 0;
    const Def *arguments = block_arguments(region, 0, &count);
    EACH (argument, arguments, count)
      if (argument->binding && argument->binding->use_count)
        vec_push(out, (Neighbour){node_of_def(argument), LINK_REGION});
  }
}

static void find_neighbours(Analysis *analysis, const DataNode *node, Stream stream,
                            Neighbours *out) {
  if (stream == UPSTREAM && node->argument)
    add_argument_sources(analysis, node->argument, out);
  else if (stream == UPSTREAM)
    add_sources(analysis, node->op, out);
  else if (node->argument)
    add_users(analysis, node->argument, out);
  else
    add_destinations(analysis, node->op, out);
}

typedef struct {
  uint32_t node;
  Stream stream;
} Step;

typedef struct {
  Analysis *analysis;
  DataFlow flow;
  uint32_t limit;
  const Indices *expanded;
  Map positions; // of the nodes, by their address in the model
  Map linked;
  VEC(Step) queue;
} Tracer;

static uint64_t key_of(const DataNode *node) {
  return node->argument ? (uintptr_t)node->argument : (uintptr_t)node->op;
}

static uint32_t add_node(Tracer *tracer, DataNode node) {
  map_insert(&tracer->positions, key_of(&node))->number = tracer->flow.nodes.count;
  vec_push(&tracer->flow.nodes, node);
  return tracer->flow.nodes.count - 1;
}

static void enqueue(Tracer *tracer, Step step) {
  bool *followed = &tracer->flow.nodes.items[step.node].followed[step.stream];
  if (!*followed)
    vec_push(&tracer->queue, step);
  *followed = true;
}

static void add_link(Tracer *tracer, Step step, uint32_t other, LinkKind kind) {
  DataLink link = step.stream == UPSTREAM ? (DataLink){other, step.node, kind}
                                          : (DataLink){step.node, other, kind};
  if (!map_insert(&tracer->linked, ((uint64_t)link.from << 32 | link.to) + 1)->number++)
    vec_push(&tracer->flow.links, link);
}

// How many nodes may be added around this one.
static uint32_t room_around(const Tracer *tracer, const DataNode *node) {
  uint32_t id = data_node_id(node);
  VEC_EACH (expanded, tracer->expanded)
    if (*expanded == id)
      return MOST_NEW_IF_EXPANDED;
  uint32_t count = tracer->flow.nodes.count;
  uint32_t left = count < tracer->limit ? tracer->limit - count : 0;
  return left < MOST_NEW_NEIGHBOURS ? left : MOST_NEW_NEIGHBOURS;
}

static void follow(Tracer *tracer, Step step) {
  DataNode node = tracer->flow.nodes.items[step.node];
  Neighbours neighbours = {0};
  find_neighbours(tracer->analysis, &node, step.stream, &neighbours);
  uint32_t room = room_around(tracer, &node);
  Map omitted = {0};
  VEC_EACH (neighbour, &neighbours) {
    const MapSlot *known = map_find(&tracer->positions, key_of(&neighbour->node));
    if (!known && !room) {
      map_insert(&omitted, key_of(&neighbour->node));
      continue;
    }
    room -= !known;
    uint32_t other = known ? (uint32_t)known->number : add_node(tracer, neighbour->node);
    add_link(tracer, step, other, neighbour->kind);
    enqueue(tracer, (Step){other, step.stream});
  }
  tracer->flow.nodes.items[step.node].omitted[step.stream] = omitted.count;
  map_free(&omitted);
  vec_free(&neighbours);
}

// The value under the cursor, or else the operation.
static DataNode node_at(Analysis *analysis, uint32_t offset) {
  Located located = analysis_locate(analysis, offset);
  const Def *def = mention_of(&located).def;
  if (def && def->kind == NAME_VALUE)
    return node_of_def(def);
  const Op *op = located.op;
  bool is_statement = op && !(op->flags & (OP_LABEL | OP_PARAMETERS | OP_HIDDEN | OP_TRIVIA));
  return (DataNode){.op = is_statement && !op_is_function(op) ? op : NULL};
}

DataFlow data_flow_new(Analysis *analysis, uint32_t offset, uint32_t limit,
                       const Indices *expanded) {
  Tracer tracer = {.analysis = analysis, .limit = limit, .expanded = expanded};
  DataNode start = node_at(analysis, offset);
  if (!start.op)
    return tracer.flow;
  add_node(&tracer, start);
  enqueue(&tracer, (Step){0, UPSTREAM});
  enqueue(&tracer, (Step){0, DOWNSTREAM});
  for (uint32_t i = 0; i < tracer.queue.count; i++)
    follow(&tracer, tracer.queue.items[i]);
  vec_free(&tracer.queue);
  map_free(&tracer.positions);
  map_free(&tracer.linked);
  return tracer.flow;
}

void data_flow_free(DataFlow *flow) {
  vec_free(&flow->nodes);
  vec_free(&flow->links);
}
