#include "lsp/handlers.h"

#include "lsp/code_actions.h"
#include "lsp/editing_handlers.h"
#include "lsp/flow_handlers.h"
#include "lsp/format_handlers.h"
#include "lsp/graph_handlers.h"
#include "lsp/navigation_handlers.h"
#include "lsp/reading_handlers.h"
#include "lsp/source_handlers.h"
#include "lsp/test_requests.h"

const Route ROUTES[] = {
    {"textDocument/definition", handle_definition, ON_POSITION, COST_LOCAL, "definitionProvider",
     NULL},
    {"textDocument/typeDefinition", handle_type_definition, ON_POSITION, COST_LOCAL,
     "typeDefinitionProvider", NULL},
    {"textDocument/references", handle_references, ON_POSITION, COST_LINEAR, "referencesProvider",
     NULL},
    {"textDocument/documentHighlight", handle_document_highlight, ON_POSITION, COST_LINEAR,
     "documentHighlightProvider", NULL},
    {"textDocument/hover", handle_hover, ON_POSITION, COST_FLOW, "hoverProvider", NULL},
    {"textDocument/prepareCallHierarchy", handle_prepare_call_hierarchy, ON_POSITION, COST_LOCAL,
     "callHierarchyProvider", NULL},
    {"callHierarchy/incomingCalls", handle_incoming_calls, ON_ITEM, COST_LINEAR, NULL, NULL},
    {"callHierarchy/outgoingCalls", handle_outgoing_calls, ON_ITEM, COST_LINEAR, NULL, NULL},
    {"textDocument/prepareTypeHierarchy", handle_prepare_type_hierarchy, ON_POSITION, COST_FLOW,
     "typeHierarchyProvider", NULL},
    {"typeHierarchy/supertypes", handle_supertypes, ON_ITEM, COST_LOCAL, NULL, NULL},
    {"typeHierarchy/subtypes", handle_subtypes, ON_ITEM, COST_LINEAR, NULL, NULL},
    {"ir/dominance", handle_dominance, ON_POSITION, COST_LINEAR, NULL, NULL},
    {"ir/controlFlow", handle_control_flow, ON_POSITION, COST_LINEAR, NULL, NULL},
    {"ir/dataFlow", handle_data_flow, ON_POSITION, COST_LINEAR, NULL, NULL},
    {"ir/sourceMap", handle_source_map, ON_DOCUMENT, COST_LINEAR, NULL, NULL},
    {"ir/snapshots", handle_snapshots, ON_DOCUMENT, COST_LINEAR, NULL, NULL},
    {"textDocument/documentSymbol", handle_document_symbols, ON_DOCUMENT, COST_LINEAR,
     "documentSymbolProvider", NULL},
    {"workspace/symbol", handle_workspace_symbols, ON_WORKSPACE, COST_LINEAR,
     "workspaceSymbolProvider", NULL},
    {"textDocument/foldingRange", handle_folding_ranges, ON_DOCUMENT, COST_LINEAR,
     "foldingRangeProvider", NULL},
    {"textDocument/selectionRange", handle_selection_ranges, ON_DOCUMENT, COST_LOCAL,
     "selectionRangeProvider", NULL},
    {"textDocument/inlayHint", handle_inlay_hints, ON_RANGE, COST_LINEAR, "inlayHintProvider",
     NULL},
    {"textDocument/documentLink", handle_document_links, ON_DOCUMENT, COST_LINEAR,
     "documentLinkProvider", "{}"},
    {"textDocument/semanticTokens/full", handle_all_semantic_tokens, ON_DOCUMENT, COST_PARSING,
     NULL, NULL},
    {"textDocument/semanticTokens/range", handle_semantic_tokens, ON_RANGE, COST_LINEAR, NULL,
     NULL},
    {"textDocument/completion", handle_completion, ON_POSITION, COST_LINEAR, "completionProvider",
     "{\"triggerCharacters\":[\"%\",\"^\",\"@\",\"#\",\"!\",\".\",\"[\"]}"},
    {"textDocument/signatureHelp", handle_signature_help, ON_POSITION, COST_LOCAL,
     "signatureHelpProvider", "{\"triggerCharacters\":[\"(\",\",\"]}"},
    {"textDocument/prepareRename", handle_prepare_rename, ON_POSITION, COST_LOCAL, NULL, NULL},
    {"textDocument/rename", handle_rename, ON_POSITION, COST_LINEAR, NULL, NULL},
    {"textDocument/codeAction", handle_code_action, ON_RANGE, COST_LINEAR, NULL, NULL},
    {"textDocument/codeLens", handle_code_lenses, ON_DOCUMENT, COST_LOCAL, "codeLensProvider",
     "{}"},
    {"textDocument/formatting", handle_formatting, ON_DOCUMENT, COST_PARSING,
     "documentFormattingProvider", NULL},
    {"textDocument/rangeFormatting", handle_formatting, ON_RANGE, COST_PARSING,
     "documentRangeFormattingProvider", NULL},
    {"textDocument/onTypeFormatting", handle_on_type_formatting, ON_POSITION, COST_LOCAL,
     "documentOnTypeFormattingProvider", ON_TYPE_FORMATTING_OPTIONS},
    {0},
};
