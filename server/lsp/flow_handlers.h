// Requests about dominance and control flow. docs/requests.md describes those under `ir/`.
#pragma once

#include "features/control_flow.h"
#include "lsp/request.h"

Handler handle_dominance, handle_control_flow;
// The type hierarchy of a block is the dominator tree.
Handler handle_prepare_type_hierarchy, handle_supertypes, handle_subtypes;

// The answer to ir/controlFlow.
cJSON *control_flow_json(const Request *request, const FlowView *view);
