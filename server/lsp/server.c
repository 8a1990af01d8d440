#include "lsp/server.h"

#include "lsp/configuration.h"
#include "lsp/dispatch.h"
#include "lsp/log_queue.h"
#include "lsp/loss.h"
#include "lsp/scheduler.h"
#include "lsp/test_commands.h"

#include <stdio.h>

enum { WATCH_MILLISECONDS = 1000 };

void server_log(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("ir-lsp: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
}

void server_show_warning(Server *server, Str message) {
  Buffer params = {0};
  buffer_add(&params, STR("{\"type\":2,\"message\":"));
  json_write_string(&params, message);
  buffer_add_char(&params, '}');
  peer_notify(server_peer(server), "window/showMessage", buffer_str(&params));
  buffer_free(&params);
}

void server_show_problems(Server *server, Buffer *problems) {
  for (const char *line = buffer_str(problems).data; *line;) {
    size_t size = strcspn(line, "\n");
    server_show_warning(server, (Str){line, size});
    line += size + (line[size] == '\n');
  }
  buffer_free(problems);
}

// Looking at a few files each second also notices new ones, renames and network drives.
static void watch(uv_timer_t *timer) {
  Server *server = timer->data;
  if (server->client_process && uv_kill(server->client_process, 0) == UV_ESRCH) {
    server_stop(server);
  } else if (server->phase == PHASE_RUNNING && !server->paused) {
    configuration_refresh_projects(server);
    server_proceed(server);
  }
}

Server *server_new(uv_loop_t *loop, ServerOptions options) {
  Server *server = xcalloc(1, sizeof *server);
  server->loop = loop;
  server->options = options;
  server->settings = settings_default();
  uv_timer_init(loop, &server->watch);
  uv_timer_init(loop, &server->progress_timer);
  server->watch.data = server->progress_timer.data = server;
  uv_timer_start(&server->watch, watch, WATCH_MILLISECONDS, WATCH_MILLISECONDS);
  return server;
}

void server_proceed(Server *server) {
  loss_keep_reserve(server);
  VEC_EACH (open, &server->documents)
    scheduler_advance(*open);
  test_commands_proceed(server);
  if (server->open_calls > 0 || server->test_commands.count > 0)
    return;
  if (server->shutdown) {
    peer_respond(server_peer(server), message_id(server->shutdown), STR("null"));
    message_free(server->shutdown);
    server->shutdown = NULL;
  }
  if (server->finishing)
    server_stop(server);
}

static void refuse_frame(Server *server, RpcError error, const char *problem) {
  server_log("%s", problem);
  peer_fail(server_peer(server), NULL, error, problem);
}

// The user's own file is the likely cause of these, so the user is told.
static void refuse_large_frame(Server *server, const char *problem) {
  refuse_frame(server, RPC_INVALID_REQUEST, problem);
  Buffer message = {0};
  buffer_format(&message, "A message from the editor was refused: %s.", problem);
  server_show_problems(server, &message);
}

static void receive_body(Server *server, Buffer *body) {
  const char *problem = NULL;
  Message *message = message_parse(body, &problem);
  if (message) {
    dispatch(server, message);
    return;
  }
  if (strcmp(problem, MESSAGE_NO_MEMORY) == 0)
    refuse_large_frame(server, problem);
  else
    refuse_frame(server, RPC_PARSE_ERROR, problem);
  loss_of_message(server, buffer_str(body));
}

static void receive_frame(Server *server, FrameStatus status, Buffer *body) {
  switch (status) {
  case FRAME_INCOMPLETE:
    break;
  case FRAME_COMPLETE:
    receive_body(server, body);
    break;
  case FRAME_BAD_HEADER:
    refuse_frame(server, RPC_PARSE_ERROR, "the header has no valid Content-Length");
    break;
  case FRAME_TOO_LONG:
    refuse_large_frame(server, "the message exceeds the limit of 1 GiB");
    break;
  case FRAME_NO_MEMORY:
    refuse_large_frame(server, MESSAGE_NO_MEMORY);
    break;
  case FRAME_SKIPPED:
    loss_of_message(server, buffer_str(body));
    break;
  }
}

// All that has arrived is queued before any of it is done, so that edits are applied together and
// a cancellation can overtake its request.
void server_receive(Server *server, Str bytes) {
  while (bytes.size > 0 && !server->finishing && !server->stopped) {
    Buffer body = {0};
    FrameStatus status = framer_read(&server->framer, &bytes, &body);
    receive_frame(server, status, &body);
    buffer_free(&body);
  }
  server_proceed(server);
}

void server_pause(Server *server, bool paused) {
  server->paused = paused;
  if (!paused)
    server_proceed(server);
}

void server_finish(Server *server) {
  server->finishing = true;
  test_commands_stop(server, NULL);
  server_proceed(server);
}

void server_stop(Server *server) {
  if (server->stopped)
    return;
  server->stopped = true;
  test_commands_stop(server, NULL);
  log_queue_stop(server);
  while (server->documents.count > 0)
    scheduler_remove(vec_last(&server->documents));
  uv_close((uv_handle_t *)&server->watch, NULL);
  uv_close((uv_handle_t *)&server->progress_timer, NULL);
  if (server->options.stopped)
    server->options.stopped(server_peer(server)->context);
}

int server_free(Server *server) {
  int code = server->phase == PHASE_SHUT_DOWN ? 0 : 1;
  test_commands_free(server);
  framer_free(&server->framer);
  message_free(server->shutdown);
  message_free(server->initialize);
  free(server->root);
  settings_free(&server->settings);
  projects_free(&server->projects);
  vec_free(&server->documents);
  free(server);
  return code;
}
