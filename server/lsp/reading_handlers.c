#include "lsp/reading_handlers.h"

#include "base/limits.h"
#include "features/inlay_hints.h"
#include "features/lit/outline.h"
#include "features/lit/tokens.h"
#include "features/semantic_tokens.h"
#include "features/snapshots.h"
#include "features/source_links.h"
#include "features/structure.h"
#include "logs/passes.h"
#include "lsp/source_handlers.h"
#include "lsp/symbol_json.h"

// Clients' JSON parsers give up on deep nesting.
enum { INLAY_HINT_TYPE = 1, MAX_SELECTION_STEPS = 100 };

static cJSON *symbol_tree_json(const Request *request, const Symbols *symbols) {
  cJSON *top = cJSON_CreateArray();
  cJSON **entries = ARENA_NEW(request->arena, cJSON *, symbols->count);
  cJSON **children = ARENA_NEW(request->arena, cJSON *, symbols->count);
  for (uint32_t i = 0; i < symbols->count && !request_is_cancelled(request); i++) {
    uint32_t parent = symbols->items[i].parent;
    entries[i] = document_symbol_json(request, &symbols->items[i]);
    if (parent != NO_SYMBOL && !children[parent])
      children[parent] = cJSON_AddArrayToObject(entries[parent], "children");
    cJSON_AddItemToArray(parent == NO_SYMBOL ? top : children[parent], entries[i]);
  }
  return top;
}

static cJSON *symbol_list_json(const Request *request, const Symbols *symbols, const char *query,
                               uint32_t limit, KindSet kinds) {
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (symbol, symbols) {
    if (request_is_cancelled(request))
      break;
    // Clients filter the names again, so each is shown in the form that matches.
    Symbol shown = *symbol;
    shown.name = limit ? symbol_matching_name(symbol, query) : NULL;
    if (!shown.name)
      continue;
    limit--;
    const Symbol *container = symbol->parent == NO_SYMBOL ? NULL : &symbols->items[symbol->parent];
    cJSON_AddItemToArray(list, symbol_information_json(request, &shown, container, kinds));
  }
  return list;
}

cJSON *handle_document_symbols(Request *request) {
  Symbols symbols = {0};
  if (request->document->test)
    find_test_outline(request->document, request->arena, &symbols);
  else
    find_outline(request->document->analysis, request->arena, &symbols);
  const ClientCapabilities *client = request->client;
  cJSON *json = client->symbol_trees ? symbol_tree_json(request, &symbols)
                                     : symbol_list_json(request, &symbols, "", UINT32_MAX,
                                                        client->document_symbol_kinds);
  vec_free(&symbols);
  return json;
}

cJSON *handle_workspace_symbols(Request *request) {
  const char *query = json_string_at(request->params, "query");
  if (!query)
    return request_fail(request, RPC_INVALID_PARAMS, "expected a query");
  Symbols symbols = {0};
  find_named_symbols(request->document->analysis, request->arena, &symbols);
  cJSON *json = symbol_list_json(request, &symbols, query, LIMIT_LISTED,
                                 request->client->workspace_symbol_kinds);
  vec_free(&symbols);
  return json;
}

cJSON *handle_snapshots(Request *request) {
  Snapshots snapshots = {0};
  find_snapshots(request->document->analysis, request->arena, &snapshots);
  compare_snapshots(request->document->analysis, &snapshots);
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (snapshot, &snapshots) {
    if (request_is_cancelled(request))
      break;
    cJSON *json = json_append_object(list);
    cJSON_AddStringToObject(json, "title", snapshot->title);
    cJSON_AddItemToObject(json, "range", range_json(request, snapshot->body));
    cJSON_AddBoolToObject(json, "unchanged", snapshot->verdict.kind == CHANGE_NONE);
    const char *change = change_name(snapshot->verdict.kind);
    cJSON_AddItemToObject(json, "change", change ? cJSON_CreateString(change) : cJSON_CreateNull());
    cJSON_AddNumberToObject(json, "added", snapshot->verdict.added);
    cJSON_AddNumberToObject(json, "removed", snapshot->verdict.removed);
    if (snapshot->previous == NO_SNAPSHOT) {
      cJSON_AddNullToObject(json, "previous");
      cJSON_AddNullToObject(json, "previousRange");
    } else {
      cJSON_AddNumberToObject(json, "previous", snapshot->previous);
      cJSON_AddItemToObject(json, "previousRange", range_json(request, snapshot->previous_code));
    }
  }
  vec_free(&snapshots);
  return list;
}

cJSON *handle_folding_ranges(Request *request) {
  uint32_t limit = request->client->most_folds;
  Folds folds = {0};
  if (request->document->test)
    find_test_folds(request->document, limit, &folds);
  else
    find_folds(request->document->analysis, limit, &folds);
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (fold, &folds) {
    if (request_is_cancelled(request))
      break;
    cJSON *json = json_append_object(list);
    cJSON_AddNumberToObject(json, "startLine", fold->lines.start);
    cJSON_AddNumberToObject(json, "endLine", fold->lines.end);
    if (fold->is_comment)
      cJSON_AddStringToObject(json, "kind", "comment");
  }
  vec_free(&folds);
  return list;
}

static void append_selection(const Request *request, uint32_t offset, cJSON *list) {
  Enclosures spans = {0};
  find_enclosures(request->document->analysis, offset, &spans);
  cJSON *json = NULL;
  EACH (span, spans.items, spans.count < MAX_SELECTION_STEPS ? spans.count : MAX_SELECTION_STEPS) {
    json = json ? cJSON_AddObjectToObject(json, "parent") : json_append_object(list);
    cJSON_AddItemToObject(json, "range", range_json(request, *span));
  }
  vec_free(&spans);
}

cJSON *handle_selection_ranges(Request *request) {
  const cJSON *positions = json_at(request->params, "positions");
  if (!cJSON_IsArray(positions))
    return request_fail(request, RPC_INVALID_PARAMS, "expected an array of positions");
  cJSON *list = cJSON_CreateArray();
  for (const cJSON *position = positions->child; position; position = position->next) {
    uint32_t offset;
    if (!request_read_offset(request, position, &offset)) {
      cJSON_Delete(list);
      return NULL;
    }
    append_selection(request, offset, list);
  }
  return list;
}

cJSON *handle_inlay_hints(Request *request) {
  InlayHints hints = {0};
  find_inlay_hints(request->document->analysis, request->span, request->inlay_hints, request->arena,
                   &hints);
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (hint, &hints) {
    if (request_is_cancelled(request))
      break;
    cJSON *json = json_append_object(list);
    cJSON_AddItemToObject(json, "position", position_json(request, hint->place.start));
    cJSON_AddStringToObject(json, "label", hint->label);
    if (hint->is_type)
      cJSON_AddNumberToObject(json, "kind", INLAY_HINT_TYPE);
    else
      cJSON_AddTrueToObject(json, "paddingLeft");
  }
  vec_free(&hints);
  return list;
}

// Each token is written relative to the one before. One that spans lines is left out.
static void write_token(const Request *request, const SemanticToken *token, Position *previous,
                        Buffer *out) {
  Position start = request_position(request, token->span.start);
  Position end = request_position(request, token->span.end);
  const TokenLegend *legend = &request->client->legend;
  if (start.line != end.line || legend->types[token->kind] == NO_TOKEN_TYPE)
    return;
  uint32_t numbers[] = {start.line - previous->line,
                        start.character - (start.line == previous->line ? previous->character : 0),
                        end.character - start.character, (uint32_t)legend->types[token->kind],
                        token_legend_modifiers(legend, token->modifiers)};
  EACH (number, numbers, COUNT_OF(numbers)) {
    if (out->size > 1)
      buffer_add_char(out, ',');
    json_write_number(out, *number);
  }
  *previous = start;
}

cJSON *handle_semantic_tokens(Request *request) {
  SemanticTokens tokens = {0};
  if (request->document->test)
    find_test_tokens(request->document, request->span, &tokens);
  else
    find_semantic_tokens(request->document->analysis, request->span, &tokens);
  Buffer data = {0};
  Position previous = {0};
  buffer_add_char(&data, '[');
  for (uint32_t i = 0; i < tokens.count && !request_is_cancelled(request); i++)
    write_token(request, &tokens.items[i], &previous, &data);
  buffer_add_char(&data, ']');
  vec_free(&tokens);
  cJSON *json = cJSON_CreateObject();
  cJSON_AddItemToObject(json, "data", json_take_raw(&data));
  return json;
}

// Editors ask after every change, and the next change would wait for the answer.
cJSON *handle_all_semantic_tokens(Request *request) {
  const ClientCapabilities *client = request->client;
  RpcError refusal = client->cancelled_tokens ? RPC_SERVER_CANCELLED : RPC_REQUEST_FAILED;
  if (span_size(request->span) > LIMIT_FULL_TOKENS_BYTES && client->token_ranges)
    return request_fail(request, refusal, "the document is large: ask for ranges");
  return handle_semantic_tokens(request);
}

cJSON *handle_document_links(Request *request) {
  SourceLinks links = {0};
  SourceFiles sources = request_source_files(request);
  find_source_links(request->document->analysis, &sources, &links);
  source_files_free(&sources);
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (link, &links) {
    if (request_is_cancelled(request))
      break;
    cJSON *json = json_append_object(list);
    cJSON_AddItemToObject(json, "range", range_json(request, link->span));
    cJSON_AddStringToObject(json, "target", link->uri);
  }
  vec_free(&links);
  return list;
}
