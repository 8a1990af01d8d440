// The commands that run a lit test: see docs/requests.md. One runs at a time, on libuv's pool, and
// the document stays free for other requests meanwhile.
#pragma once

#include "lsp/state.h"

#define COMMAND_RUN_TEST "ir-lsp.lit.run"
#define COMMAND_SHOW_OUTPUT "ir-lsp.lit.showOutput"
#define COMMAND_GENERATE_CHECKS "ir-lsp.lit.generateChecks"
#define COMMAND_STOP_TEST "ir-lsp.lit.stop"

#define TEST_COMMANDS                                                                              \
  "\"" COMMAND_RUN_TEST "\",\"" COMMAND_SHOW_OUTPUT "\",\"" COMMAND_GENERATE_CHECKS                \
  "\",\"" COMMAND_STOP_TEST "\""

// Takes a workspace/executeCommand.
void test_commands_execute(Server *server, Message *message);
// Starts or concludes the commands whose documents have no tasks left.
void test_commands_proceed(Server *server);
// Stops the command that the request `id` has started, or all of them if `id` is NULL.
void test_commands_stop(Server *server, const cJSON *id);
// Once the loop has ended.
void test_commands_free(Server *server);
