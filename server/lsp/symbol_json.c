#include "lsp/symbol_json.h"

// Blocks are LSP's Key, snapshots its Event and aliases its TypeParameter, or else Field, Namespace
// and Constant.
static const KindChoice LSP_KINDS[] = {
    [SYMBOL_SNAPSHOT] = {24, 3},     [SYMBOL_MODULE] = {2, 2},  [SYMBOL_FUNCTION] = {12, 12},
    [SYMBOL_GLOBAL] = {13, 13},      [SYMBOL_ALIAS] = {26, 14}, [SYMBOL_BLOCK] = {20, 8},
    [SYMBOL_CHECK_LABEL] = {15, 15},
};

static cJSON *named_json(const Symbol *symbol, KindSet kinds) {
  cJSON *json = cJSON_CreateObject();
  cJSON_AddStringToObject(json, "name", symbol->name);
  cJSON_AddNumberToObject(json, "kind", kind_choose(LSP_KINDS[symbol->kind], kinds));
  return json;
}

cJSON *document_symbol_json(const Request *request, const Symbol *symbol) {
  cJSON *json = named_json(symbol, request->client->document_symbol_kinds);
  if (symbol->detail)
    cJSON_AddStringToObject(json, "detail", symbol->detail);
  cJSON_AddItemToObject(json, "range", range_json(request, symbol->span));
  cJSON_AddItemToObject(json, "selectionRange", range_json(request, symbol->selection));
  return json;
}

cJSON *hierarchy_item_json(const Request *request, const Symbol *symbol) {
  cJSON *json = document_symbol_json(request, symbol);
  cJSON_AddStringToObject(json, "uri", request->uri);
  return json;
}

cJSON *symbol_information_json(const Request *request, const Symbol *symbol,
                               const Symbol *container, KindSet kinds) {
  cJSON *json = named_json(symbol, kinds);
  cJSON_AddItemToObject(json, "location", location_json(request, symbol->span));
  if (container)
    cJSON_AddStringToObject(json, "containerName", container->name);
  return json;
}
