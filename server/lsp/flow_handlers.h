// Requests about dominance. docs/requests.md describes those under `ir/`.
#pragma once

#include "features/control_flow.h"
#include "lsp/request.h"

Handler handle_dominance;
// The type hierarchy of a block is the dominator tree.
Handler handle_prepare_type_hierarchy, handle_supertypes, handle_subtypes;

// A Block of docs/requests.md; null for NO_BLOCK.
cJSON *block_json(const Request *request, const Region *region, uint32_t block);
