// Requests that help to read a document.
#pragma once

#include "lsp/request.h"

Handler handle_document_symbols, handle_workspace_symbols, handle_snapshots;
Handler handle_folding_ranges, handle_selection_ranges;
Handler handle_inlay_hints, handle_document_links;
Handler handle_semantic_tokens, handle_all_semantic_tokens;

// The legend is in the order of features/semantic_tokens.h.
#define SEMANTIC_TOKENS_OPTIONS                                                                    \
  "{\"full\":true,\"range\":true,\"legend\":{\"tokenTypes\":[\"variable\",\"parameter\","          \
  "\"label\",\"function\",\"namespace\",\"type\",\"keyword\","                                     \
  "\"number\",\"string\",\"regexp\",\"macro\",\"modifier\",\"comment\","                           \
  "\"enumMember\",\"property\",\"decorator\",\"operator\"],"                                       \
  "\"tokenModifiers\":[\"definition\",\"static\"]}}"
