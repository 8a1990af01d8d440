#include "lsp/flow_handlers.h"

#include "features/dominance.h"
#include "ir/place.h"
#include "lsp/symbol_json.h"

cJSON *block_json(const Request *request, const Region *region, uint32_t block) {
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
  for (uint32_t i = 0; i < blocks->count && !request_is_cancelled(request); i++)
    cJSON_AddItemToArray(list, block_json(request, region, blocks->items[i]));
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

static Point block_asked_about(const Request *request) {
  return point_in_flow(point_at(request->document->analysis, request->offset));
}

static cJSON *items_json(const Request *request, const Region *region, const uint32_t *blocks,
                         uint32_t count) {
  Analysis *analysis = request->document->analysis;
  Buffer title = {0};
  region_print_title(analysis, region, &title);
  cJSON *list = cJSON_CreateArray();
  EACH (block, blocks, count) {
    if (request_is_cancelled(request))
      break;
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
