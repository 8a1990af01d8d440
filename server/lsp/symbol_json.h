// LSP's forms of an entry of the outline.
#pragma once

#include "features/symbols.h"
#include "lsp/request.h"

// Without its children.
cJSON *document_symbol_json(const Request *request, const Symbol *symbol);
// An item of a call or type hierarchy.
cJSON *hierarchy_item_json(const Request *request, const Symbol *symbol);
// `container` may be NULL.
cJSON *symbol_information_json(const Request *request, const Symbol *symbol,
                               const Symbol *container, KindSet kinds);
