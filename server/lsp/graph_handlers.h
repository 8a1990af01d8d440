// The requests that graphs are drawn from: see docs/requests.md.
#pragma once

#include "features/control_flow.h"
#include "lsp/request.h"

Handler handle_control_flow, handle_data_flow;

// The answer to ir/controlFlow, with up to `instructions` lines of each block.
cJSON *control_flow_json(const Request *request, const FlowView *view, uint32_t instructions);
