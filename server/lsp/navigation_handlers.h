// Requests about the name under the cursor.
#pragma once

#include "lsp/request.h"

Handler handle_definition, handle_type_definition, handle_references, handle_document_highlight;
Handler handle_hover;
Handler handle_prepare_call_hierarchy, handle_incoming_calls, handle_outgoing_calls;
