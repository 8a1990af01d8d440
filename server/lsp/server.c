#include "lsp/server.h"

#include "lsp/configuration.h"
#include "lsp/dispatch.h"
#include "lsp/log_queue.h"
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

static void receive_frame(Server *server, FrameStatus status, Buffer *body) {
  const char *problem = "the header has no valid Content-Length";
  Message *message = status == FRAME_COMPLETE ? message_parse(body, &problem) : NULL;
  if (message) {
    dispatch(server, message);
    return;
  }
  if (status == FRAME_TOO_LONG)
    problem = "the message exceeds the limit of 1 GiB";
  server_log("%s", problem);
  peer_fail(server_peer(server), NULL,
            status == FRAME_TOO_LONG ? RPC_INVALID_REQUEST : RPC_PARSE_ERROR, problem);
}

// All that has arrived is queued before any of it is done, so that edits are applied together and
// a cancellation can overtake its request.
void server_receive(Server *server, Str bytes) {
  while (bytes.size > 0 && !server->finishing && !server->stopped) {
    Buffer body = {0};
    FrameStatus status = framer_read(&server->framer, &bytes, &body);
    if (status != FRAME_INCOMPLETE)
      receive_frame(server, status, &body);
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
