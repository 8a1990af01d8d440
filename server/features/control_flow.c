#include "features/control_flow.h"

#include "features/subject.h"
#include "ir/walk.h"

#include <ctype.h>

// A switch may have thousands of targets.
enum { MOST_ADDED_BY_EXPANDING = 40 };

const char *const GRAPH_NAMES[] = {"cfg", "dominators", "post-dominators", NULL};

// The post-dominator tree's root is among them, although it is no block.
static void add_neighbours(const FlowView *view, GraphKind graph, uint32_t node, Indices *out) {
  const Flow *flow = view->flow;
  if (graph == GRAPH_CFG) {
    distinct_targets(&flow->successors, node, out);
    distinct_targets(&flow->predecessors, node, out);
    return;
  }
  const DomTree *tree = graph == GRAPH_DOMINATORS ? &flow->dominators : view->post_dominators;
  if (tree->parent[node] != NO_BLOCK)
    vec_push(out, tree->parent[node]);
  dom_tree_children(tree, node, out);
}

// By block, for the caller to free.
static bool *choose_blocks(const FlowView *view, GraphKind graph, uint32_t limit) {
  uint32_t count = view->flow->successors.count;
  bool *shown = xcalloc(count + 1, sizeof(bool));
  if (limit >= count)
    return memset(shown, true, count);
  Indices queue = {0};
  vec_push(&queue, view->current);
  for (uint32_t i = 0, taken = 0; i < queue.count && taken < limit; i++) {
    uint32_t node = queue.items[i];
    if (shown[node])
      continue;
    shown[node] = true;
    taken += node < count;
    add_neighbours(view, graph, node, &queue);
  }
  vec_free(&queue);
  return shown;
}

// A block that is expanded again shows more of its neighbours.
static void expand_block(const FlowView *view, GraphKind graph, uint32_t block, bool *shown) {
  Indices neighbours = {0};
  add_neighbours(view, graph, block, &neighbours);
  shown[block] = true;
  for (uint32_t i = 0, added = 0; i < neighbours.count && added < MOST_ADDED_BY_EXPANDING; i++) {
    added += !shown[neighbours.items[i]];
    shown[neighbours.items[i]] = true;
  }
  vec_free(&neighbours);
}

static void order_blocks(FlowView *view, const bool *shown) {
  const Flow *flow = view->flow;
  Indices order = {0};
  graph_reverse_postorder(&flow->successors, 0, &order);
  VEC_EACH (block, &order)
    if (shown[*block])
      vec_push(&view->blocks, *block);
  for (uint32_t block = 0; block < flow->successors.count; block++)
    if (shown[block] && !dom_tree_reaches(&flow->dominators, block))
      vec_push(&view->blocks, block);
  vec_free(&order);
}

static LoopView loop_view(const Flow *flow, const Loop *loop, const uint32_t *position) {
  LoopView view = {.header = loop->header,
                   .depth = loop->depth,
                   .size = loop->size,
                   .parent = loop->parent == NO_LOOP ? NO_LOOP : position[loop->parent]};
  Indices predecessors = {0};
  distinct_targets(&flow->predecessors, loop->header, &predecessors);
  VEC_EACH (from, &predecessors)
    if (dom_tree_dominates(&flow->dominators, loop->header, *from))
      vec_push(&view.latches, *from);
  vec_free(&predecessors);
  return view;
}

static void add_loops(FlowView *view, const Loops *loops) {
  // By loop, where it is in the view. At first 0 just marks those that will be.
  uint32_t *position = graph_node_array(loops->natural.count);
  VEC_EACH (block, &view->blocks)
    for (uint32_t at = loops->innermost[*block]; at != NO_LOOP && position[at] == NO_LOOP;
         at = loops->natural.items[at].parent)
      position[at] = 0;
  for (uint32_t i = 0; i < loops->natural.count; i++) {
    if (position[i] == NO_LOOP)
      continue;
    position[i] = view->loops.count;
    vec_push(&view->loops, loop_view(view->flow, &loops->natural.items[i], position));
  }
  VEC_EACH (block, &view->blocks) {
    uint32_t loop = loops->innermost[*block];
    if (loop == NO_LOOP || position[loop] >= view->loops.count)
      continue;
    view->loop_of[*block] = position[loop];
    vec_push(&view->loops.items[position[loop]].blocks, *block);
  }
  free(position);
}

static bool is_entry(const Flow *flow, const Loops *loops, uint32_t block) {
  GRAPH_EACH (from, &flow->predecessors, block)
    if (loops->irreducible[*from] != loops->irreducible[block] &&
        dom_tree_reaches(&flow->dominators, *from) &&
        !dom_tree_dominates(&flow->dominators, block, *from))
      return true;
  return false;
}

static void add_irreducible_regions(FlowView *view, const Loops *loops) {
  uint32_t *position = graph_node_array(loops->irreducible_count);
  VEC_EACH (block, &view->blocks) {
    uint32_t region = loops->irreducible[*block];
    if (region == NO_LOOP)
      continue;
    if (position[region] >= view->irreducible.count) {
      position[region] = view->irreducible.count;
      vec_push(&view->irreducible, (IrreducibleView){0});
    }
    IrreducibleView *shown = &view->irreducible.items[position[region]];
    vec_push(&shown->blocks, *block);
    if (is_entry(view->flow, loops, *block))
      vec_push(&shown->entries, *block);
  }
  free(position);
}

FlowView flow_view_new(Analysis *analysis, Point point, GraphKind graph, uint32_t limit,
                       const Indices *expanded) {
  Flow *flow = analysis_flow(analysis, point.region);
  FlowView view = {.region = point.region,
                   .flow = flow,
                   .post_dominators = flow_post_dominators(flow),
                   .current = point.block,
                   .loop_of = graph_node_array(flow->successors.count)};
  bool *shown = choose_blocks(&view, graph, limit);
  VEC_EACH (block, expanded)
    if (*block < flow->successors.count)
      expand_block(&view, graph, *block, shown);
  order_blocks(&view, shown);
  free(shown);
  add_loops(&view, flow_loops(flow));
  add_irreducible_regions(&view, flow_loops(flow));
  return view;
}

void flow_view_free(FlowView *view) {
  VEC_EACH (loop, &view->loops) {
    vec_free(&loop->blocks);
    vec_free(&loop->latches);
  }
  VEC_EACH (region, &view->irreducible) {
    vec_free(&region->entries);
    vec_free(&region->blocks);
  }
  vec_free(&view->blocks);
  vec_free(&view->loops);
  vec_free(&view->irreducible);
  free(view->loop_of);
}

void region_print_title(Analysis *analysis, const Region *region, Buffer *out) {
  const Op *function = op_enclosing_function(region->parent);
  buffer_extend(out, 0);
  op_print_title(analysis, function ? function : region->parent, out);
}

void block_edges(Analysis *analysis, const Region *region, uint32_t block, Arena *arena,
                 LabelledEdges *out) {
  const Language *language = analysis_language(analysis);
  const Flow *flow = analysis_flow(analysis, region);
  for (const Op *op = block_first(region, block); op && op_block(op) == block; op = op_next(op)) {
    bool is_labelled = language->edge_label && !(op->flags & OP_BROKEN);
    uint32_t index = 0;
    EACH (ref, op->refs, op->ref_count) {
      if (!(ref->flags & REF_EDGE))
        continue;
      LabelledEdge edge = {flow_block_named(flow, ref->name),
                           is_labelled ? language->edge_label(analysis, op, ref, index, arena)
                                       : NULL};
      if (edge.to != NO_BLOCK)
        vec_push(out, edge);
      index++;
    }
  }
}

static void make_lower_case(Buffer *text) {
  EACH (c, text->data, text->size)
    *c = (char)tolower((unsigned char)*c);
}

void find_blocks_named(Analysis *analysis, const Region *region, const char *query, uint32_t limit,
                       Indices *out) {
  const Language *language = analysis_language(analysis);
  Buffer wanted = {0};
  Buffer name = {0};
  buffer_add(&wanted, bare_name(language, str_of(query)));
  make_lower_case(&wanted);
  for (uint32_t block = 0; wanted.size && block < region->block_count; block++) {
    buffer_truncate(&name, 0);
    block_print(language, region, block, &name);
    make_lower_case(&name);
    if (str_equal(bare_name(language, buffer_str(&name)), buffer_str(&wanted))) {
      vec_splice(out, 0, 0, 1);
      out->items[0] = block;
    } else if (str_find(buffer_str(&name), buffer_str(&wanted)) != STR_NOT_FOUND) {
      vec_push(out, block);
    }
    out->count = out->count < limit ? out->count : limit;
  }
  buffer_free(&wanted);
  buffer_free(&name);
}
