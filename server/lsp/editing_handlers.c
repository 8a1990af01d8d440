#include "lsp/editing_handlers.h"

#include "features/completion.h"
#include "features/markdown.h"
#include "features/rename.h"
#include "features/signature.h"
#include "lsp/positions.h"

enum { SNIPPET_FORMAT = 2 };

// LSP's CompletionItemKind. Constant, Operator and Struct give way to Value, Method and Class.
static const KindChoice ITEM_KINDS[] = {
    [COMPLETION_VALUE] = {6, 6},  [COMPLETION_BLOCK] = {18, 18},   [COMPLETION_FUNCTION] = {3, 3},
    [COMPLETION_SYMBOL] = {9, 9}, [COMPLETION_ALIAS] = {21, 12},   [COMPLETION_OPERATION] = {24, 2},
    [COMPLETION_TYPE] = {22, 7},  [COMPLETION_KEYWORD] = {14, 14},
};

cJSON *workspace_edit_json(const Request *request, const Edits *edits) {
  Buffer out = {0};
  buffer_add(&out, STR("{\"changes\":{"));
  json_write_string(&out, str_of(request->uri));
  buffer_add_char(&out, ':');
  text_edits_write(&out, request->document->text, edits, request->encoding);
  buffer_add(&out, STR("}}"));
  return json_take_raw(&out);
}

cJSON *take_completions_json(const Request *request, Completions *completions) {
  cJSON *result = cJSON_CreateObject();
  // The next key may finish the word or bring others, such as the operations of a dialect.
  cJSON_AddBoolToObject(result, "isIncomplete", true);
  cJSON *items = cJSON_AddArrayToObject(result, "items");
  VEC_EACH (completion, &completions->items) {
    cJSON *item = json_append_object(items);
    const char *snippet = request->client->snippets ? completion->snippet : NULL;
    cJSON_AddStringToObject(item, "label", completion->label);
    cJSON_AddNumberToObject(
        item, "kind", kind_choose(ITEM_KINDS[completion->kind], request->client->completion_kinds));
    cJSON_AddStringToObject(
        item, "sortText",
        arena_format(request->arena, "%05td", completion - completions->items.items));
    if (completion->detail)
      cJSON_AddStringToObject(item, "detail", completion->detail);
    if (snippet)
      cJSON_AddNumberToObject(item, "insertTextFormat", SNIPPET_FORMAT);
    Buffer edit = {0};
    text_edit_write(&edit, request->document->text,
                    (Edit){completions->word, snippet ? snippet : completion->label},
                    request->encoding);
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
  if (!request->client->label_offsets)
    return cJSON_CreateString(text_in_arena(label, span, UINT32_MAX, request->arena).data);
  int offsets[] = {(int)text_position(label, span.start, request->encoding).character,
                   (int)text_position(label, span.end, request->encoding).character};
  return cJSON_CreateIntArray(offsets, 2);
}

// A client that lists no formats may know no MarkupContent, but each knows a string.
static cJSON *documentation_json(const Request *request, Str markdown) {
  if (request->client->markdown_signatures)
    return markup_json("markdown", markdown.data);
  return cJSON_CreateString(markdown_as_plain(markdown, request->arena));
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
  if (signature.documentation.size)
    cJSON_AddItemToObject(information, "documentation",
                          documentation_json(request, buffer_str(&signature.documentation)));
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
