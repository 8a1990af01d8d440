#include "lsp/editing_handlers.h"

#include "features/completion.h"
#include "features/fixes.h"
#include "features/rename.h"
#include "features/signature.h"
#include "lsp/positions.h"

enum { SNIPPET_FORMAT = 2, TRIGGERED_AUTOMATICALLY = 2 };

#define QUICK_FIX "quickfix"
#define REWRITE "refactor.rewrite"

// LSP's CompletionItemKind.
static const int ITEM_KINDS[] = {
    [COMPLETION_VALUE] = 6,  [COMPLETION_BLOCK] = 18,   [COMPLETION_FUNCTION] = 3,
    [COMPLETION_SYMBOL] = 9, [COMPLETION_ALIAS] = 21,   [COMPLETION_OPERATION] = 24,
    [COMPLETION_TYPE] = 22,  [COMPLETION_KEYWORD] = 14,
};

static void write_edit(const Request *request, Edit edit, Buffer *out) {
  buffer_add(out, STR("{\"range\":"));
  range_write(out, request->document->text, edit.span, request->encoding);
  buffer_add(out, STR(",\"newText\":"));
  json_write_string(out, str_of(edit.text));
  buffer_add_char(out, '}');
}

cJSON *workspace_edit_json(const Request *request, const Edits *edits) {
  Buffer out = {0};
  buffer_add(&out, STR("{\"changes\":{"));
  json_write_string(&out, str_of(request->uri));
  buffer_add(&out, STR(":["));
  VEC_EACH (edit, edits) {
    if (edit != edits->items)
      buffer_add_char(&out, ',');
    write_edit(request, *edit, &out);
  }
  buffer_add(&out, STR("]}}"));
  return json_take_raw(&out);
}

cJSON *take_completions_json(const Request *request, Completions *completions) {
  bool snippets =
      json_true_at(request->capabilities, "textDocument.completion.completionItem.snippetSupport");
  cJSON *result = cJSON_CreateObject();
  // The next key may finish the word or bring others, such as the operations of a dialect.
  cJSON_AddBoolToObject(result, "isIncomplete", true);
  cJSON *items = cJSON_AddArrayToObject(result, "items");
  VEC_EACH (completion, &completions->items) {
    cJSON *item = json_append_object(items);
    const char *snippet = snippets ? completion->snippet : NULL;
    cJSON_AddStringToObject(item, "label", completion->label);
    cJSON_AddNumberToObject(item, "kind", ITEM_KINDS[completion->kind]);
    cJSON_AddStringToObject(
        item, "sortText",
        arena_format(request->arena, "%05td", completion - completions->items.items));
    if (completion->detail)
      cJSON_AddStringToObject(item, "detail", completion->detail);
    if (snippet)
      cJSON_AddNumberToObject(item, "insertTextFormat", SNIPPET_FORMAT);
    Buffer edit = {0};
    write_edit(request, (Edit){completions->word, snippet ? snippet : completion->label}, &edit);
    cJSON_AddItemToObject(item, "textEdit", json_take_raw(&edit));
  }
  vec_free(&completions->items);
  return result;
}

// A `[` starts something to complete only in a check line.
cJSON *handle_completion(Request *request) {
  const char *trigger = json_string_at(request->params, "context.triggerCharacter");
  if (trigger && strcmp(trigger, "[") == 0)
    return NULL;
  Completions completions =
      complete_at(request->document->analysis, request->offset, request->arena);
  return take_completions_json(request, &completions);
}

// Equal parameters cannot be told apart by their text, so offsets are better where they are known.
static cJSON *parameter_label_json(const Request *request, const Text *label, Span span) {
  if (!json_true_at(request->capabilities, "textDocument.signatureHelp.signatureInformation."
                                           "parameterInformation.labelOffsetSupport"))
    return cJSON_CreateString(text_in_arena(label, span, UINT32_MAX, request->arena).data);
  int offsets[] = {(int)text_position(label, span.start, request->encoding).character,
                   (int)text_position(label, span.end, request->encoding).character};
  return cJSON_CreateIntArray(offsets, 2);
}

cJSON *handle_signature_help(Request *request) {
  Signature signature;
  if (!signature_at(request->document->analysis, request->offset, &signature))
    return NULL;
  cJSON *result = cJSON_CreateObject();
  cJSON_AddNumberToObject(result, "activeSignature", 0);
  cJSON_AddNumberToObject(result, "activeParameter", signature.active);
  cJSON *information = json_append_object(cJSON_AddArrayToObject(result, "signatures"));
  cJSON_AddStringToObject(information, "label", signature.label.data);
  if (signature.documentation.size) {
    cJSON *documentation = cJSON_AddObjectToObject(information, "documentation");
    cJSON_AddStringToObject(documentation, "kind", "markdown");
    cJSON_AddStringToObject(documentation, "value", signature.documentation.data);
  }
  cJSON *parameters = cJSON_AddArrayToObject(information, "parameters");
  Text *label = text_new(buffer_str(&signature.label));
  VEC_EACH (span, &signature.parameters)
    cJSON_AddItemToObject(json_append_object(parameters), "label",
                          parameter_label_json(request, label, *span));
  text_free(label);
  signature_free(&signature);
  return result;
}

cJSON *handle_prepare_rename(Request *request) {
  Span stem;
  const char *refusal = rename_prepare(request->document->analysis, request->offset, &stem);
  return refusal ? request_fail(request, RPC_REQUEST_FAILED, "%s", refusal)
                 : range_json(request, stem);
}

cJSON *handle_rename(Request *request) {
  const char *name = json_string_at(request->params, "newName");
  if (!name)
    return request_fail(request, RPC_INVALID_PARAMS, "expected a string in newName");
  Edits edits = {0};
  const char *refusal =
      rename_at(request->document->analysis, request->offset, str_of(name), request->arena, &edits);
  cJSON *result = refusal ? request_fail(request, RPC_REQUEST_FAILED, "%s", refusal)
                          : workspace_edit_json(request, &edits);
  vec_free(&edits);
  return result;
}

bool wants_action_kind(const Request *request, const char *kind) {
  const cJSON *only = json_at(request->params, "context.only");
  if (!cJSON_IsArray(only))
    return true;
  for (const cJSON *item = only->child; item; item = item->next)
    if (cJSON_IsString(item) && str_starts_with(str_of(kind), item->valuestring))
      return true;
  return false;
}

// The client's own copy of a diagnostic, by which it ties an action to it.
static const cJSON *sent_diagnostic(const Request *request, Problem problem) {
  const cJSON *sent = json_at(request->params, "context.diagnostics");
  for (const cJSON *item = cJSON_IsArray(sent) ? sent->child : NULL; item; item = item->next) {
    const char *code = json_string_at(item, "code");
    Position start;
    if (code && strcmp(code, problem.kind->code) == 0 &&
        position_read(json_at(item, "range.start"), &start) &&
        text_offset(request->document->text, start, request->encoding) == problem.start)
      return item;
  }
  return NULL;
}

static void add_action(const Request *request, cJSON *actions, const Fix *fix) {
  cJSON *action = json_append_object(actions);
  cJSON_AddStringToObject(action, "title", fix->title);
  cJSON_AddStringToObject(action, "kind", fix->problem.kind ? QUICK_FIX : REWRITE);
  if (fix->edits.count > 0)
    cJSON_AddItemToObject(action, "edit", workspace_edit_json(request, &fix->edits));
  else
    cJSON_AddStringToObject(cJSON_AddObjectToObject(action, "disabled"), "reason", fix->title);
  const cJSON *sent = fix->problem.kind ? sent_diagnostic(request, fix->problem) : NULL;
  if (sent)
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"),
                         cJSON_Duplicate(sent, true));
}

// It goes through the whole function, which is too much for every move of the cursor.
static void collect_renumbering(const Request *request, Fixes *fixes) {
  uint32_t trigger = 0;
  json_unsigned_at(request->params, "context.triggerKind", &trigger);
  if (trigger != TRIGGERED_AUTOMATICALLY)
    find_renumbering(request->document, request->offset, request->arena, fixes);
}

cJSON *handle_code_action(Request *request) {
  Fixes fixes = {0};
  if (wants_action_kind(request, QUICK_FIX))
    find_fixes(request->document, request->span, request->arena, &fixes);
  if (wants_action_kind(request, REWRITE))
    collect_renumbering(request, &fixes);
  cJSON *actions = cJSON_CreateArray();
  VEC_EACH (fix, &fixes)
    add_action(request, actions, fix);
  fixes_free(&fixes);
  return actions;
}
