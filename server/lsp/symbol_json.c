#include "lsp/symbol_json.h"

// Blocks are LSP's Key, and snapshots its Event.
static const int LSP_KINDS[] = {
    [SYMBOL_SNAPSHOT] = 24, [SYMBOL_MODULE] = 2, [SYMBOL_FUNCTION] = 12,    [SYMBOL_GLOBAL] = 13,
    [SYMBOL_ALIAS] = 26,    [SYMBOL_BLOCK] = 20, [SYMBOL_CHECK_LABEL] = 15,
};

static cJSON *named_json(const Symbol *symbol) {
  cJSON *json = cJSON_CreateObject();
  cJSON_AddStringToObject(json, "name", symbol->name);
  cJSON_AddNumberToObject(json, "kind", LSP_KINDS[symbol->kind]);
  return json;
}

cJSON *document_symbol_json(const Request *request, const Symbol *symbol) {
  cJSON *json = named_json(symbol);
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
                               const Symbol *container) {
  cJSON *json = named_json(symbol);
  cJSON_AddItemToObject(json, "location", location_json(request, symbol->span));
  if (container)
    cJSON_AddStringToObject(json, "containerName", container->name);
  return json;
}
