#include "lsp/dispatch.h"

#include "lsp/apply_edit.h"
#include "lsp/calls.h"
#include "lsp/code_actions.h"
#include "lsp/configuration.h"
#include "lsp/initialize.h"
#include "lsp/log_queue.h"
#include "lsp/progress.h"
#include "lsp/sync.h"
#include "lsp/test_commands.h"

static bool is_id(const cJSON *id) {
  return cJSON_IsString(id) || cJSON_IsNumber(id);
}

static void refuse(Server *server, Message *message, RpcError error, const char *cause) {
  const cJSON *id = message_id(message);
  peer_fail(server_peer(server), is_id(id) ? id : NULL, error, cause);
  message_free(message);
}

static void dispatch_to_route(Server *server, Message *message, const char *method) {
  if (log_route(method)) {
    log_queue_add(server, log_route(method), message);
    return;
  }
  for (const Route *route = ROUTES; route->method; route++) {
    if (strcmp(route->method, method) == 0) {
      call_start(server, route, message);
      return;
    }
  }
  Buffer cause = {0};
  buffer_format(&cause, "unknown method %.200s", method);
  refuse(server, message, RPC_METHOD_NOT_FOUND, cause.data);
  buffer_free(&cause);
}

static void execute_command(Server *server, Message *message) {
  const char *name = json_string_at(message_params(message), "command");
  if (name && strcmp(name, COMMAND_APPLY_EDIT) == 0)
    apply_edit_execute(server, message);
  else
    test_commands_execute(server, message);
}

static void dispatch_request(Server *server, Message *message, const char *method) {
  bool initializes = strcmp(method, "initialize") == 0;
  if (server->phase == PHASE_SHUT_DOWN) {
    refuse(server, message, RPC_INVALID_REQUEST, "the server is shut down");
  } else if (server->phase == PHASE_NEW && initializes) {
    initialize(server, message);
  } else if (server->phase == PHASE_NEW) {
    refuse(server, message, RPC_NOT_INITIALIZED, "the server is not initialized");
  } else if (initializes) {
    refuse(server, message, RPC_INVALID_REQUEST, "the server is initialized already");
  } else if (strcmp(method, "shutdown") == 0) {
    server->phase = PHASE_SHUT_DOWN;
    server->shutdown = message;
    test_commands_stop(server, NULL);
  } else if (strcmp(method, "workspace/executeCommand") == 0) {
    execute_command(server, message);
  } else {
    dispatch_to_route(server, message, method);
  }
}

static const struct {
  const char *method;
  void (*take)(Server *server, Message *message);
} DOCUMENT_NOTIFICATIONS[] = {
    {"textDocument/didChange", sync_change},
    {"textDocument/didOpen", sync_open},
    {"textDocument/didSave", sync_save},
    {"textDocument/didClose", sync_close},
};

static void finish(Server *server) {
  server->finishing = true;
  test_commands_stop(server, NULL);
}

static void cancel(Server *server, const cJSON *id) {
  call_cancel(server, id);
  if (id)
    test_commands_stop(server, id);
}

static void dispatch_notification(Server *server, Message *message, const char *method) {
  bool running = server->phase == PHASE_RUNNING;
  for (size_t i = 0; running && i < COUNT_OF(DOCUMENT_NOTIFICATIONS); i++) {
    if (strcmp(DOCUMENT_NOTIFICATIONS[i].method, method) == 0) {
      DOCUMENT_NOTIFICATIONS[i].take(server, message);
      return;
    }
  }
  if (strcmp(method, "exit") == 0)
    finish(server);
  else if (strcmp(method, "$/cancelRequest") == 0)
    cancel(server, json_at(message_params(message), "id"));
  else if (running && strcmp(method, "initialized") == 0)
    configuration_ask(server);
  else if (running && strcmp(method, "workspace/didChangeConfiguration") == 0)
    configuration_changed(server, message_params(message));
  else if (running && strcmp(method, "workspace/didChangeWatchedFiles") == 0)
    configuration_refresh_projects(server);
  message_free(message);
}

static void dispatch_response(Server *server, Message *message) {
  const char *id = json_string_at(message->json, "id");
  const cJSON *result = json_at(message->json, "result");
  if (id && result && server->phase == PHASE_RUNNING) {
    if (strcmp(id, CONFIGURATION_REQUEST_ID) != 0)
      progress_granted(server, id);
    else if (cJSON_IsArray(result) && result->child)
      configuration_apply(server, result->child);
  }
  message_free(message);
}

void dispatch(Server *server, Message *message) {
  const cJSON *json = message->json;
  const cJSON *id = message_id(message);
  const char *method = json_string_at(json, "method");
  if (method && !id)
    dispatch_notification(server, message, method);
  else if (method && is_id(id))
    dispatch_request(server, message, method);
  else if (method)
    refuse(server, message, RPC_INVALID_REQUEST, "an id must be a number or a string");
  else if (json_at(json, "result") || json_at(json, "error"))
    dispatch_response(server, message);
  else
    refuse(server, message, RPC_INVALID_REQUEST, "expected an object with a method");
}
