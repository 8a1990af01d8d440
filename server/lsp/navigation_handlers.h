// Requests about the name under the cursor.
#pragma once

#include "features/hover.h"
#include "features/navigation.h"
#include "lsp/request.h"

Handler handle_definition, handle_type_definition, handle_references, handle_document_highlight;
Handler handle_hover;
Handler handle_prepare_call_hierarchy, handle_incoming_calls, handle_outgoing_calls;

// Each frees what it is given.
cJSON *take_locations_json(const Request *request, Occurrences *found, bool with_definitions);
cJSON *take_highlights_json(const Request *request, Occurrences *found);
cJSON *take_hover_json(const Request *request, Hover *hover);
