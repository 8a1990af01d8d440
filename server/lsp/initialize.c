#include "lsp/initialize.h"

#include "lsp/code_actions.h"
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
  server->client = client_capabilities_read(json_at(params, "capabilities"));
  server->encoding = server->client.utf8_positions ? ENCODING_UTF8 : ENCODING_UTF16;
  server->client_process = visible_process(json_at(params, "processId"));
  server->root = root_path(params);
}

// LSP allows the options of rename and of code actions only for a client that can use them.
static void write_negotiated(const ClientCapabilities *client, Buffer *out) {
  buffer_format(out, ",\"renameProvider\":%s,\"codeActionProvider\":%s",
                client->prepare_rename ? "{\"prepareProvider\":true}" : "true",
                client->action_literals ? CODE_ACTION_OPTIONS : "true");
  buffer_add_string(out, ",\"semanticTokensProvider\":{\"full\":true,\"range\":true,\"legend\":");
  token_legend_write(&client->legend, out);
  buffer_format(out, "},\"executeCommandProvider\":{\"commands\":[" TEST_COMMANDS "%s]}",
                client->action_literals ? "" : ",\"" COMMAND_APPLY_EDIT "\"");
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
  write_negotiated(&server->client, out);
  buffer_add_string(out, "}}");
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
