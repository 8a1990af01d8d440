// `ir-lsp`: the language server on standard input and output.
#include "base/os.h"
#include "base/trace.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/options.h"
#include "lsp/server.h"
#include "rpc/channel.h"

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
  os_survive_broken_pipes();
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
static bool read_verifier(const Option *option, const char *value) {
  const char *equals = strchr(value, '=');
  if (!equals || equals[1] == '\0')
    return option_refuse(option);
  char *id = xstrndup(value, (size_t)(equals - value));
  const Language *language = input_language(id);
  free(id);
  if (!language)
    return false;
  Strings command = {0};
  vec_push(&command, xstrdup(equals + 1));
  settings_set_verifier(option->target, language, command);
  return true;
}

static bool read_arguments(Settings *flags, char **argv) {
  // Clients pass these two. There is no other transport, and `initialize` names the process too.
  bool stdio = false;
  const char *client_process = NULL;
  const Option options[] = {
      option_flag("--stdio", &stdio),
      option_flag("--trace", &tracing),
      option_text("--clientProcessId", "a process id", &client_process),
      {.name = "--verifier", .needs = "LANGUAGE=PROGRAM", .read = read_verifier, .target = flags},
  };
  Operands words = {0};
  bool valid = options_read(NULL, options, COUNT_OF(options), argv, &words);
  if (valid && words.count > 0) {
    usage_error("unknown command '%s'", words.items[0]);
    valid = false;
  }
  vec_free(&words);
  return valid;
}

int serve_command(int argc, char **argv) {
  (void)argc;
  Settings flags = settings_default();
  int code = read_arguments(&flags, argv) ? serve(&flags) : EXIT_TROUBLE;
  settings_free(&flags);
  return code;
}
