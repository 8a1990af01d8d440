#include "lsp/flow_handlers.h"

#include "features/dominance.h"
#include "ir/place.h"
#include "lsp/symbol_json.h"

static cJSON *block_json(const Request *request, const Region *region, uint32_t block) {
  if (!region || block == NO_BLOCK)
    return cJSON_CreateNull();
  Symbol symbol = symbol_of_block(request->document->analysis, region, block, request->arena);
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "index", block);
  cJSON_AddStringToObject(json, "name", symbol.name);
  cJSON_AddItemToObject(json, "range", range_json(request, symbol.span));
  cJSON_AddItemToObject(json, "selectionRange", range_json(request, symbol.selection));
  return json;
}

static cJSON *blocks_json(const Request *request, const Region *region, const Indices *blocks) {
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (block, blocks)
    cJSON_AddItemToArray(list, block_json(request, region, *block));
  return list;
}

static cJSON *standing_json(const Request *request, Point point, Direction direction) {
  Standing standing = standing_of(request->document->analysis, point, direction);
  cJSON *json = cJSON_CreateObject();
  cJSON_AddItemToObject(json, "immediate", block_json(request, point.region, standing.immediate));
  cJSON_AddItemToObject(json, "children", blocks_json(request, point.region, &standing.children));
  cJSON_AddItemToObject(json, "dominated", blocks_json(request, point.region, &standing.dominated));
  cJSON_AddItemToObject(json, "frontier", blocks_json(request, point.region, &standing.frontier));
  standing_free(&standing);
  return json;
}

static cJSON *relation_json(const Request *request, Point first, Point second) {
  Relation relation = relation_between(request->document->analysis, first, second);
  cJSON *json = cJSON_CreateObject();
  cJSON_AddBoolToObject(json, "dominates", relation.dominates);
  cJSON_AddBoolToObject(json, "properlyDominates", relation.properly_dominates);
  cJSON_AddBoolToObject(json, "immediatelyDominates", relation.immediately_dominates);
  cJSON_AddBoolToObject(json, "postDominates", relation.post_dominates);
  cJSON_AddItemToObject(json, "nearestCommonDominator",
                        block_json(request, relation.common.region, relation.common.block));
  return json;
}

cJSON *handle_dominance(Request *request) {
  Analysis *analysis = request->document->analysis;
  const cJSON *other = json_at(request->params, "other");
  bool has_other = other && !cJSON_IsNull(other);
  uint32_t other_offset = 0;
  if (has_other && !request_read_offset(request, other, &other_offset))
    return NULL;
  Point exact = point_at(analysis, request->offset);
  Point point = point_in_flow(exact);
  if (!point.region)
    return NULL;

  cJSON *json = cJSON_CreateObject();
  cJSON_AddItemToObject(json, "block", block_json(request, point.region, point.block));
  if (exact.op)
    cJSON_AddItemToObject(json, "operation",
                          range_json(request, op_place(exact.op, exact.op->span)));
  const Flow *flow = analysis_flow(analysis, point.region);
  cJSON_AddBoolToObject(json, "reachable", dom_tree_reaches(&flow->dominators, point.block));
  cJSON_AddItemToObject(json, "dominance", standing_json(request, point, DOMINANCE));
  cJSON_AddItemToObject(json, "postDominance", standing_json(request, point, POST_DOMINANCE));
  if (has_other)
    cJSON_AddItemToObject(json, "relation",
                          relation_json(request, exact, point_at(analysis, other_offset)));
  return json;
}

// NO_BLOCK and NO_LOOP are null.
static void add_index(cJSON *object, const char *name, uint32_t index) {
  cJSON_AddItemToObject(object, name,
                        index == NO_BLOCK ? cJSON_CreateNull() : cJSON_CreateNumber(index));
}

static cJSON *indices_json(const uint32_t *indices, uint32_t count) {
  cJSON *list = cJSON_CreateArray();
  EACH (index, indices, count)
    cJSON_AddItemToArray(list, cJSON_CreateNumber(*index));
  return list;
}

static void add_indices(cJSON *object, const char *name, const Indices *indices) {
  cJSON_AddItemToObject(object, name, indices_json(indices->items, indices->count));
}

static void add_targets(cJSON *object, const char *name, const Graph *graph, uint32_t block) {
  Indices targets = {0};
  distinct_targets(graph, block, &targets);
  add_indices(object, name, &targets);
  vec_free(&targets);
}

static cJSON *node_json(const Request *request, const FlowView *view, uint32_t block) {
  const Flow *flow = view->flow;
  cJSON *json = block_json(request, view->region, block);
  cJSON_AddBoolToObject(json, "reachable", dom_tree_reaches(&flow->dominators, block));
  add_targets(json, "successors", &flow->successors, block);
  add_targets(json, "predecessors", &flow->predecessors, block);
  add_index(json, "immediateDominator", flow->dominators.parent[block]);
  add_index(json, "immediatePostDominator", immediate_in(flow, view->post_dominators, block));
  add_index(json, "loop", view->loop_of[block]);
  return json;
}

static cJSON *loop_json(const LoopView *loop) {
  cJSON *json = cJSON_CreateObject();
  add_index(json, "header", loop->header);
  cJSON_AddNumberToObject(json, "depth", loop->depth);
  add_index(json, "parent", loop->parent);
  cJSON_AddNumberToObject(json, "blockCount", loop->size);
  add_indices(json, "blocks", &loop->blocks);
  cJSON *edges = cJSON_AddArrayToObject(json, "backEdges");
  VEC_EACH (latch, &loop->latches)
    cJSON_AddItemToArray(edges, indices_json((uint32_t[]){*latch, loop->header}, 2));
  return json;
}

cJSON *control_flow_json(const Request *request, const FlowView *view) {
  cJSON *json = cJSON_CreateObject();
  Buffer title = {0};
  region_print_title(request->document->analysis, view->region, &title);
  cJSON_AddStringToObject(json, "function", title.data);
  buffer_free(&title);
  const Op *owner = view->region->parent;
  cJSON_AddItemToObject(json, "range", range_json(request, op_place(owner, owner->span)));
  add_index(json, "current", view->current);
  cJSON_AddNumberToObject(json, "blockCount", view->flow->successors.count);
  cJSON_AddBoolToObject(json, "truncated", view->blocks.count < view->flow->successors.count);

  cJSON *blocks = cJSON_AddArrayToObject(json, "blocks");
  VEC_EACH (block, &view->blocks)
    cJSON_AddItemToArray(blocks, node_json(request, view, *block));
  cJSON *loops = cJSON_AddArrayToObject(json, "loops");
  VEC_EACH (loop, &view->loops)
    cJSON_AddItemToArray(loops, loop_json(loop));
  cJSON *irreducible = cJSON_AddArrayToObject(json, "irreducible");
  VEC_EACH (region, &view->irreducible) {
    cJSON *entry = json_append_object(irreducible);
    add_indices(entry, "entries", &region->entries);
    add_indices(entry, "blocks", &region->blocks);
  }
  return json;
}

static Point block_asked_about(const Request *request) {
  return point_in_flow(point_at(request->document->analysis, request->offset));
}

static bool read_graph_kind(const cJSON *json, GraphKind *kind) {
  *kind = GRAPH_CFG;
  if (!json || cJSON_IsNull(json))
    return true;
  for (; cJSON_IsString(json) && GRAPH_NAMES[*kind]; ++*kind)
    if (strcmp(json->valuestring, GRAPH_NAMES[*kind]) == 0)
      return true;
  return false;
}

cJSON *handle_control_flow(Request *request) {
  uint32_t limit = UINT32_MAX;
  const cJSON *given = json_at(request->params, "limit");
  if (given && !cJSON_IsNull(given) &&
      !(json_unsigned_at(request->params, "limit", &limit) && limit > 0))
    return request_fail(request, RPC_INVALID_PARAMS, "expected a limit of at least 1");
  GraphKind graph;
  if (!read_graph_kind(json_at(request->params, "graph"), &graph))
    return request_fail(request, RPC_INVALID_PARAMS,
                        "expected the graph cfg, dominators or post-dominators");
  Point point = block_asked_about(request);
  if (!point.region)
    return NULL;
  FlowView view = flow_view_new(request->document->analysis, point, graph, limit);
  cJSON *json = control_flow_json(request, &view);
  flow_view_free(&view);
  return json;
}

static cJSON *items_json(const Request *request, const Region *region, const uint32_t *blocks,
                         uint32_t count) {
  Analysis *analysis = request->document->analysis;
  Buffer title = {0};
  region_print_title(analysis, region, &title);
  cJSON *list = cJSON_CreateArray();
  EACH (block, blocks, count) {
    Symbol symbol = symbol_of_block(analysis, region, *block, request->arena);
    symbol.detail = title.data;
    cJSON_AddItemToArray(list, hierarchy_item_json(request, &symbol));
  }
  buffer_free(&title);
  return list;
}

cJSON *handle_prepare_type_hierarchy(Request *request) {
  Point point = block_asked_about(request);
  return point.region ? items_json(request, point.region, &point.block, 1) : NULL;
}

cJSON *handle_supertypes(Request *request) {
  Point point = block_asked_about(request);
  if (!point.region)
    return NULL;
  const Flow *flow = analysis_flow(request->document->analysis, point.region);
  uint32_t parent = flow->dominators.parent[point.block];
  return items_json(request, point.region, &parent, parent != NO_BLOCK);
}

cJSON *handle_subtypes(Request *request) {
  Point point = block_asked_about(request);
  if (!point.region)
    return NULL;
  const Flow *flow = analysis_flow(request->document->analysis, point.region);
  Indices children = {0};
  dom_tree_children(&flow->dominators, point.block, &children);
  cJSON *list = items_json(request, point.region, children.items, children.count);
  vec_free(&children);
  return list;
}
