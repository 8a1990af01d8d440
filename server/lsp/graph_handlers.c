#include "lsp/graph_handlers.h"

#include "features/data_flow.h"
#include "features/demangle.h"
#include "features/listing.h"
#include "features/subject.h"
#include "ir/place.h"
#include "lsp/flow_handlers.h"

enum { MOST_MATCHES = 100, MOST_EXPANDED = 200, READABLE_BYTES = 200 };
enum { DEFAULT_DATA_NODES = 30, MOST_DATA_NODES = 500 };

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

// NULL is null.
static void add_string(cJSON *object, const char *name, const char *string) {
  cJSON_AddItemToObject(object, name, string ? cJSON_CreateString(string) : cJSON_CreateNull());
}

static void append_part(const Request *request, Span span, const char *type, cJSON *parts) {
  if (!span_size(span))
    return;
  Buffer text = {0};
  text_copy(request->document->text, span, &text);
  cJSON *part = json_append_object(parts);
  add_string(part, "text", text.data);
  if (type)
    add_string(part, "type", type);
  buffer_free(&text);
}

// The names of one line of the text, on which all of a function may stand.
typedef struct {
  Span line;
  SemanticTokens tokens;
} LineNames;

// Returns the index of the first name from `offset` on.
static uint32_t look_up_names(const Request *request, uint32_t offset, LineNames *names) {
  if (offset < names->line.start || offset >= names->line.end) {
    const Text *text = request->document->text;
    names->line = text_line(text, text_line_of(text, offset));
    names->tokens.count = 0;
    find_name_tokens(request->document->analysis, names->line, &names->tokens);
  }
  uint32_t low = 0;
  for (uint32_t high = names->tokens.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (names->tokens.items[middle].span.start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static cJSON *line_json(const Request *request, const ListedLine *line, LineNames *names) {
  static const char *const TYPES[] = {
      [SEMANTIC_VALUE] = "variable",   [SEMANTIC_ARGUMENT] = "parameter",
      [SEMANTIC_BLOCK] = "label",      [SEMANTIC_FUNCTION] = "function",
      [SEMANTIC_MODULE] = "namespace", [SEMANTIC_ALIAS] = "type",
      [SEMANTIC_OPERATION] = "keyword"};
  cJSON *json = cJSON_CreateObject();
  cJSON_AddItemToObject(json, "range", range_json(request, line->span));
  cJSON_AddNumberToObject(json, "indent", line->indent);
  add_string(json, "error", line->error);
  cJSON *parts = cJSON_AddArrayToObject(json, "parts");
  uint32_t at = line->span.start;
  for (uint32_t i = look_up_names(request, at, names); i < names->tokens.count; i++) {
    const SemanticToken *token = &names->tokens.items[i];
    if (token->span.start >= line->span.end)
      break;
    if (token->kind >= COUNT_OF(TYPES) || !TYPES[token->kind])
      continue;
    append_part(request, (Span){at, token->span.start}, NULL, parts);
    at = token->span.end < line->span.end ? token->span.end : line->span.end;
    append_part(request, (Span){token->span.start, at}, TYPES[token->kind], parts);
  }
  append_part(request, (Span){at, line->span.end}, NULL, parts);
  return json;
}

static void add_instructions(const Request *request, const Region *region, uint32_t block,
                             uint32_t limit, LineNames *names, cJSON *json) {
  const Document *document = request->document;
  Listing listing = list_block(document->analysis, &document->diagnostics, region, block, limit);
  cJSON *lines = cJSON_AddArrayToObject(json, "lines");
  VEC_EACH (line, &listing.lines)
    cJSON_AddItemToArray(lines, line_json(request, line, names));
  cJSON_AddNumberToObject(json, "omittedLines", listing.omitted);
  vec_free(&listing.lines);
}

static void add_edges(const Request *request, const FlowView *view, uint32_t block, cJSON *json) {
  LabelledEdges edges = {0};
  block_edges(request->document->analysis, view->region, block, request->arena, &edges);
  cJSON *list = cJSON_AddArrayToObject(json, "edges");
  VEC_EACH (edge, &edges) {
    cJSON *entry = json_append_object(list);
    add_index(entry, "to", edge->to);
    add_string(entry, "label", edge->label);
  }
  vec_free(&edges);
}

static void add_child_count(cJSON *object, const char *name, const DomTree *tree, uint32_t block) {
  Indices children = {0};
  if (dom_tree_reaches(tree, block))
    dom_tree_children(tree, block, &children);
  cJSON_AddNumberToObject(object, name, children.count);
  vec_free(&children);
}

static cJSON *node_json(const Request *request, const FlowView *view, uint32_t block) {
  const Flow *flow = view->flow;
  cJSON *json = block_json(request, view->region, block);
  cJSON_AddBoolToObject(json, "reachable", dom_tree_reaches(&flow->dominators, block));
  add_targets(json, "successors", &flow->successors, block);
  add_targets(json, "predecessors", &flow->predecessors, block);
  add_index(json, "immediateDominator", flow->dominators.parent[block]);
  add_index(json, "immediatePostDominator", immediate_in(flow, view->post_dominators, block));
  add_child_count(json, "dominatorChildren", &flow->dominators, block);
  add_child_count(json, "postDominatorChildren", view->post_dominators, block);
  add_index(json, "loop", view->loop_of[block]);
  add_edges(request, view, block, json);
  add_string(
      json, "error",
      first_error_in(&request->document->diagnostics, block_place(view->region, block).span));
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

cJSON *control_flow_json(const Request *request, const FlowView *view, uint32_t instructions) {
  cJSON *json = cJSON_CreateObject();
  Buffer title = {0};
  region_print_title(request->document->analysis, view->region, &title);
  cJSON_AddStringToObject(json, "function", title.data);
  Buffer readable = {0};
  if (demangle(request->document->language, buffer_str(&title), READABLE_BYTES, &readable))
    cJSON_AddStringToObject(json, "demangled", readable.data);
  buffer_free(&readable);
  buffer_free(&title);
  const Op *owner = view->region->parent;
  cJSON_AddItemToObject(json, "range", range_json(request, op_place(owner, owner->span)));
  add_index(json, "current", view->current);
  cJSON_AddNumberToObject(json, "blockCount", view->flow->successors.count);
  cJSON_AddBoolToObject(json, "truncated", view->blocks.count < view->flow->successors.count);

  cJSON *blocks = cJSON_AddArrayToObject(json, "blocks");
  LineNames names = {0};
  VEC_EACH (block, &view->blocks) {
    if (request_is_cancelled(request))
      break;
    cJSON *node = node_json(request, view, *block);
    if (instructions)
      add_instructions(request, view->region, *block, instructions, &names, node);
    cJSON_AddItemToArray(blocks, node);
  }
  vec_free(&names.tokens);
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

static bool read_graph_kind(const cJSON *json, GraphKind *kind) {
  *kind = GRAPH_CFG;
  if (!json || cJSON_IsNull(json))
    return true;
  for (; cJSON_IsString(json) && GRAPH_NAMES[*kind]; ++*kind)
    if (strcmp(json->valuestring, GRAPH_NAMES[*kind]) == 0)
      return true;
  return false;
}

static bool is_given(const cJSON *json) {
  return json && !cJSON_IsNull(json);
}

// Leaves `count` alone if the parameter is not given.
static bool read_count(Request *request, const char *name, uint32_t least, uint32_t *count) {
  if (!is_given(json_at(request->params, name)) ||
      (json_unsigned_at(request->params, name, count) && *count >= least))
    return true;
  request_fail(request, RPC_INVALID_PARAMS, "expected a number of at least %u in %s", least, name);
  return false;
}

// The list is in the request's arena.
static bool read_expanded(Request *request, Indices *ids) {
  const cJSON *list = json_at(request->params, "expand");
  *ids = (Indices){.items = ARENA_NEW(request->arena, uint32_t, MOST_EXPANDED)};
  if (!is_given(list))
    return true;
  const cJSON *item = list->child;
  for (; cJSON_IsNumber(item) && item->valueint >= 0 && ids->count < MOST_EXPANDED;
       item = item->next)
    ids->items[ids->count++] = (uint32_t)item->valueint;
  if (cJSON_IsArray(list) && !item)
    return true;
  request_fail(request, RPC_INVALID_PARAMS, "expected up to %d numbers in expand", MOST_EXPANDED);
  return false;
}

static void add_matches(const Request *request, const Region *region, const char *query,
                        cJSON *json) {
  Indices blocks = {0};
  find_blocks_named(request->document->analysis, region, query, MOST_MATCHES, &blocks);
  cJSON *list = cJSON_AddArrayToObject(json, "matches");
  VEC_EACH (block, &blocks)
    cJSON_AddItemToArray(list, block_json(request, region, *block));
  vec_free(&blocks);
}

cJSON *handle_control_flow(Request *request) {
  Analysis *analysis = request->document->analysis;
  uint32_t limit = UINT32_MAX;
  uint32_t instructions = 0;
  Indices expanded;
  if (!read_count(request, "limit", 1, &limit) ||
      !read_count(request, "instructions", 0, &instructions) || !read_expanded(request, &expanded))
    return NULL;
  GraphKind graph;
  if (!read_graph_kind(json_at(request->params, "graph"), &graph))
    return request_fail(request, RPC_INVALID_PARAMS,
                        "expected the graph cfg, dominators or post-dominators");
  Point point = point_in_flow(point_at(analysis, request->offset));
  if (!point.region)
    return NULL;
  FlowView view = flow_view_new(analysis, point, graph, limit, &expanded);
  cJSON *json = control_flow_json(request, &view, instructions);
  flow_view_free(&view);
  const char *query = json_string_at(request->params, "search");
  if (query)
    add_matches(request, point.region, query, json);
  return json;
}

// An argument is shown by its name and type, since its line may define many.
static cJSON *argument_line_json(const Request *request, const Def *argument, LineNames *names) {
  const Document *document = request->document;
  Span place = def_place(argument);
  ListedLine line = {.span = {place.start, place.start},
                     .error = first_error_in(&document->diagnostics, place)};
  cJSON *json = line_json(request, &line, names);
  Buffer text = {0};
  def_print(document->language, argument, &text);
  cJSON *parts = cJSON_GetObjectItem(json, "parts");
  cJSON *name = json_append_object(parts);
  add_string(name, "text", buffer_str(&text).data);
  add_string(name, "type", "parameter");
  const Term *type = type_to_show(document->analysis, argument->op, argument->type);
  if (type) {
    buffer_truncate(&text, 0);
    buffer_add_string(&text, " : ");
    term_print(document->language, type, &text);
    add_string(json_append_object(parts), "text", text.data);
  }
  buffer_free(&text);
  return json;
}

static cJSON *data_node_json(const Request *request, const DataNode *node, LineNames *names) {
  const Document *document = request->document;
  Span place = data_node_place(node);
  cJSON *json = cJSON_CreateObject();
  cJSON_AddNumberToObject(json, "id", data_node_id(node));
  cJSON_AddBoolToObject(json, "argument", node->argument != NULL);
  cJSON_AddItemToObject(json, "selectionRange", range_json(request, place));
  ListedLine line = list_line(document->analysis, &document->diagnostics, place.start);
  cJSON_AddItemToObject(json, "line",
                        node->argument ? argument_line_json(request, node->argument, names)
                                       : line_json(request, &line, names));
  cJSON_AddNumberToObject(json, "omittedSources", node->omitted[UPSTREAM]);
  cJSON_AddNumberToObject(json, "omittedUses", node->omitted[DOWNSTREAM]);
  return json;
}

cJSON *handle_data_flow(Request *request) {
  static const char *const KINDS[] = {
      [LINK_OPERAND] = "operand", [LINK_MEMORY] = "memory", [LINK_REGION] = "region"};
  uint32_t limit = DEFAULT_DATA_NODES;
  Indices expanded;
  if (!read_count(request, "limit", 1, &limit) || !read_expanded(request, &expanded))
    return NULL;
  DataFlow flow = data_flow_new(request->document->analysis, request->offset,
                                limit < MOST_DATA_NODES ? limit : MOST_DATA_NODES, &expanded);
  if (!flow.nodes.count)
    return NULL;
  cJSON *json = cJSON_CreateObject();
  cJSON *nodes = cJSON_AddArrayToObject(json, "nodes");
  LineNames names = {0};
  VEC_EACH (node, &flow.nodes)
    cJSON_AddItemToArray(nodes, data_node_json(request, node, &names));
  vec_free(&names.tokens);
  cJSON *edges = cJSON_AddArrayToObject(json, "edges");
  VEC_EACH (link, &flow.links) {
    cJSON *edge = json_append_object(edges);
    add_index(edge, "from", link->from);
    add_index(edge, "to", link->to);
    add_string(edge, "kind", KINDS[link->kind]);
  }
  data_flow_free(&flow);
  return json;
}
