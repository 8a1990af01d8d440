#include "lsp/initialize.h"

#include "lsp/configuration.h"
#include "lsp/test_commands.h"
#include "workspace/uri.h"

static char *root_path(const cJSON *params) {
  const cJSON *folders = json_at(params, "workspaceFolders");
  const char *uri = cJSON_IsArray(folders) ? json_string_at(folders->child, "uri") : NULL;
  uri = uri ? uri : json_string_at(params, "rootUri");
  return uri ? uri_to_path(uri) : NULL;
}

// A client in another container has a process that cannot be seen from here.
static int visible_process(const cJSON *id) {
  bool visible = cJSON_IsNumber(id) && id->valueint > 0 && uv_kill(id->valueint, 0) != UV_ESRCH;
  return visible ? id->valueint : 0;
}

static void read_client(Server *server, const cJSON *params) {
  const cJSON *capabilities = json_at(params, "capabilities");
  const cJSON *diagnostics = json_at(capabilities, "textDocument.publishDiagnostics");
  bool utf8 = json_lists_at(capabilities, "general.positionEncodings", "utf-8");
  server->capabilities = capabilities;
  server->encoding = utf8 ? ENCODING_UTF8 : ENCODING_UTF16;
  server->shows_related = json_true_at(diagnostics, "relatedInformation");
  server->shows_tags = json_at(diagnostics, "tagSupport");
  server->client_process = visible_process(json_at(params, "processId"));
  server->root = root_path(params);
}

static void write_result(const Server *server, Buffer *out) {
  buffer_format(out,
                "{\"serverInfo\":{\"name\":\"ir-lsp\",\"version\":\"%s\"},"
                "\"capabilities\":{\"positionEncoding\":\"%s\","
                "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true}",
                IR_LSP_VERSION, server->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16");
  for (const Route *route = ROUTES; route->method; route++)
    if (route->capability)
      buffer_format(out, ",\"%s\":%s", route->capability, route->options ? route->options : "true");
  buffer_add(out, STR(",\"executeCommandProvider\":" EXECUTE_COMMAND_OPTIONS "}}"));
}

void initialize(Server *server, Message *message) {
  if (!cJSON_IsObject(message_params(message))) {
    peer_fail(server_peer(server), message_id(message), RPC_INVALID_PARAMS, "expected an object");
    message_free(message);
    return;
  }
  server->initialize = message;
  server->phase = PHASE_RUNNING;
  read_client(server, message_params(message));
  Buffer result = {0};
  write_result(server, &result);
  peer_respond(server_peer(server), message_id(message), buffer_str(&result));
  buffer_free(&result);
  configuration_apply(server, NULL);
}
