// Requests that help to read a document.
#pragma once

#include "lsp/request.h"

Handler handle_document_symbols, handle_workspace_symbols, handle_snapshots;
Handler handle_folding_ranges, handle_selection_ranges;
Handler handle_inlay_hints, handle_document_links;
Handler handle_semantic_tokens, handle_all_semantic_tokens;
