// `ir-lsp`: the language server on standard input and output.
#include "cli/commands.h"
#include "cli/input.h"
#include "lsp/server.h"
#include "rpc/channel.h"

#include <signal.h>

typedef struct {
  Channel *channel;
  Server *server;
} Connection;

static void on_received(void *context, Str bytes) {
  server_receive(((Connection *)context)->server, bytes);
}

static void on_congested(void *context, bool congested) {
  server_pause(((Connection *)context)->server, congested);
}

static void on_input_ended(void *context) {
  server_finish(((Connection *)context)->server);
}

static void on_output_failed(void *context) {
  server_stop(((Connection *)context)->server);
}

static void send_message(void *context, Buffer *body) {
  channel_send(((Connection *)context)->channel, body);
}

static void on_stopped(void *context) {
  channel_close(((Connection *)context)->channel);
}

static int serve(const Settings *flags) {
  signal(SIGPIPE, SIG_IGN);
  uv_loop_t *loop = uv_default_loop();
  Connection connection;
  connection.server = server_new(loop, (ServerOptions){.peer = {send_message, &connection},
                                                       .stopped = on_stopped,
                                                       .flags = flags,
                                                       .large_bytes = DEFAULT_LARGE_BYTES,
                                                       .segment_bytes = DEFAULT_SEGMENT_BYTES});
  connection.channel = channel_open(loop, (ChannelEvents){on_received, on_congested, on_input_ended,
                                                          on_output_failed, &connection});
  uv_run(loop, UV_RUN_DEFAULT);
  channel_free(connection.channel);
  uv_loop_close(loop);
  return server_free(connection.server);
}

// Reads LANGUAGE=PROGRAM.
static bool read_verifier(Settings *flags, const char *value) {
  const char *equals = value ? strchr(value, '=') : NULL;
  if (!equals || equals[1] == '\0') {
    usage_error("--verifier needs LANGUAGE=PROGRAM");
    return false;
  }
  char *id = xstrndup(value, (size_t)(equals - value));
  const Language *language = input_language(id);
  free(id);
  if (!language)
    return false;
  Strings command = {0};
  vec_push(&command, xstrdup(equals + 1));
  settings_set_verifier(flags, language, command);
  return true;
}

// LSP lets a client pass `--clientProcessId`, and `initialize` tells the same.
static bool read_arguments(Settings *flags, int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    const char *value;
    if (option_with_value(argv, &i, "--verifier", &value)) {
      if (!read_verifier(flags, value))
        return false;
    } else if (strcmp(argv[i], "--stdio") != 0 &&
               !option_with_value(argv, &i, "--clientProcessId", &value)) {
      usage_error("unknown %s '%s'", argv[i][0] == '-' ? "option" : "command", argv[i]);
      return false;
    }
  }
  return true;
}

int serve_command(int argc, char **argv) {
  Settings flags = settings_default();
  int code = read_arguments(&flags, argc, argv) ? serve(&flags) : EXIT_TROUBLE;
  settings_free(&flags);
  return code;
}
