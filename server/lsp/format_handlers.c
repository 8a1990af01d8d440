#include "lsp/format_handlers.h"

#include "features/format.h"

// Frees the list.
static cJSON *text_edits_json(const Request *request, Edits *edits) {
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (edit, edits) {
    if (request_is_cancelled(request))
      break;
    cJSON *json = json_append_object(list);
    cJSON_AddItemToObject(json, "range", range_json(request, edit->span));
    cJSON_AddStringToObject(json, "newText", edit->text);
  }
  vec_free(edits);
  return list;
}

// The style is the printer's, so the client's tab size has no say.
cJSON *handle_formatting(Request *request) {
  FormatOptions options = {request->span,
                           json_true_at(request->params, "options.trimTrailingWhitespace")};
  Edits edits = {0};
  format_lines(request->document, options, request->arena, &edits);
  return text_edits_json(request, &edits);
}

cJSON *handle_on_type_formatting(Request *request) {
  const char *typed = json_string_at(request->params, "ch");
  if (!typed)
    return request_fail(request, RPC_INVALID_PARAMS, "expected the character that was typed");
  if (strcmp(typed, "\n") != 0)
    return handle_formatting(request);
  Edits edits = {0};
  format_new_line(request->document->analysis, request->offset, request->arena, &edits);
  return text_edits_json(request, &edits);
}
