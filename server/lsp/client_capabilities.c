#include "lsp/client_capabilities.h"

enum { TAG_UNNECESSARY = 1 };

static KindSet read_kinds(const cJSON *json, const char *path) {
  const cJSON *list = json_at(json, path);
  KindSet kinds = 0;
  for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next)
    if (cJSON_IsNumber(item) && item->valueint >= 0 && item->valueint < 32)
      kinds |= 1U << item->valueint;
  return kinds;
}

// The formats are listed in the order of the client's preference.
static bool prefers_markdown(const cJSON *json, const char *path) {
  const cJSON *list = json_at(json, path);
  for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
    const char *format = cJSON_IsString(item) ? item->valuestring : "";
    if (strcmp(format, "markdown") == 0)
      return true;
    if (strcmp(format, "plaintext") == 0)
      return false;
  }
  return false;
}

ClientCapabilities client_capabilities_read(const cJSON *json) {
  const cJSON *document = json_at(json, "textDocument");
  const cJSON *signature = json_at(document, "signatureHelp.signatureInformation");
  const cJSON *tokens = json_at(document, "semanticTokens");
  const cJSON *token_ranges = json_at(tokens, "requests.range");
  KindSet tags = read_kinds(document, "publishDiagnostics.tagSupport.valueSet");
  ClientCapabilities client = {
      .utf8_positions = json_lists_at(json, "general.positionEncodings", "utf-8"),
      .related_information = json_true_at(document, "publishDiagnostics.relatedInformation"),
      .unnecessary_tag = tags & 1U << TAG_UNNECESSARY,
      .markdown_hovers = prefers_markdown(document, "hover.contentFormat"),
      .markdown_signatures = prefers_markdown(signature, "documentationFormat"),
      .label_offsets = json_true_at(signature, "parameterInformation.labelOffsetSupport"),
      .snippets = json_true_at(document, "completion.completionItem.snippetSupport"),
      .completion_kinds = read_kinds(document, "completion.completionItemKind.valueSet"),
      .action_literals = cJSON_IsObject(json_at(document, "codeAction.codeActionLiteralSupport")),
      .disabled_actions = json_true_at(document, "codeAction.disabledSupport"),
      .prepare_rename = json_true_at(document, "rename.prepareSupport"),
      .apply_edit = json_true_at(json, "workspace.applyEdit"),
      .versioned_edits = json_true_at(json, "workspace.workspaceEdit.documentChanges"),
      .symbol_trees = json_true_at(document, "documentSymbol.hierarchicalDocumentSymbolSupport"),
      .document_symbol_kinds = read_kinds(document, "documentSymbol.symbolKind.valueSet"),
      .workspace_symbol_kinds = read_kinds(json, "workspace.symbol.symbolKind.valueSet"),
      .most_folds = UINT32_MAX,
      .legend = token_legend_for(tokens),
      .token_ranges = cJSON_IsTrue(token_ranges) || cJSON_IsObject(token_ranges),
      .cancelled_tokens = json_true_at(tokens, "serverCancelSupport"),
      .configuration = json_true_at(json, "workspace.configuration"),
      .refresh_inlay_hints = json_true_at(json, "workspace.inlayHint.refreshSupport"),
      .progress = json_true_at(json, "window.workDoneProgress"),
      .show_document = json_true_at(json, "window.showDocument.support"),
      .import_outdated = json_true_at(json, "experimental.importOutdated"),
  };
  json_unsigned_at(document, "foldingRange.rangeLimit", &client.most_folds);
  return client;
}
