#include "lsp/apply_edit.h"

#include "lsp/scheduler.h"

// With the version, a client refuses it if the user has typed in the meantime.
void apply_edit_ask(const Server *server, const char *label, const char *uri, int version,
                    Str edits) {
  Buffer params = {0};
  buffer_add_string(&params, "{\"label\":");
  json_write_string(&params, str_of(label));
  if (server->client.versioned_edits) {
    buffer_add_string(&params, ",\"edit\":{\"documentChanges\":[{\"textDocument\":{\"uri\":");
    json_write_string(&params, str_of(uri));
    buffer_format(&params, ",\"version\":%d},\"edits\":%.*s}]}}", version, STR_ARG(edits));
  } else {
    buffer_add_string(&params, ",\"edit\":{\"changes\":{");
    json_write_string(&params, str_of(uri));
    buffer_format(&params, ":%.*s}}}", STR_ARG(edits));
  }
  peer_request(server_peer(server), "ir-lsp/edit", "workspace/applyEdit", buffer_str(&params));
  buffer_free(&params);
}

// Returns NULL, or why it is refused.
static const char *apply_argument(const Server *server, const cJSON *argument, RpcError *error) {
  const char *label = json_string_at(argument, "label");
  const char *uri = json_string_at(argument, "textDocument.uri");
  const cJSON *version = json_at(argument, "textDocument.version");
  const cJSON *edits = json_at(argument, "edits");
  *error = RPC_INVALID_PARAMS;
  if (!label || !uri || !cJSON_IsNumber(version) || !cJSON_IsArray(edits))
    return "expected the argument that came with the command";
  *error = RPC_REQUEST_FAILED;
  if (!server->client.apply_edit)
    return "The editor does not take edits from the server.";
  const OpenDocument *open = scheduler_find(server, uri);
  if (!open || open->newest_version != version->valueint)
    return "The text has changed since this action was offered.";
  Buffer written = {0};
  json_write(&written, edits);
  apply_edit_ask(server, label, uri, version->valueint, buffer_str(&written));
  buffer_free(&written);
  return NULL;
}

void apply_edit_execute(Server *server, Message *message) {
  const cJSON *arguments = json_at(message_params(message), "arguments");
  RpcError error;
  const char *refusal =
      apply_argument(server, cJSON_IsArray(arguments) ? arguments->child : NULL, &error);
  if (refusal)
    peer_fail(server_peer(server), message_id(message), error, refusal);
  else
    peer_respond(server_peer(server), message_id(message), STR("null"));
  message_free(message);
}
