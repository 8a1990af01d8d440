#include "lsp/test_commands.h"

#include "base/hash.h"
#include "base/os.h"
#include "lsp/apply_edit.h"
#include "lsp/positions.h"
#include "lsp/scheduler.h"
#include "lsp/trust.h"
#include "workspace/test_document.h"
#include "workspace/uri.h"

#include <inttypes.h>

enum { MESSAGE_ERROR = 1, MESSAGE_INFO = 3 };

typedef enum { TEST_WAITING, TEST_RUNNING, TEST_FINISHED } TestPhase;

struct TestCommand {
  Server *server;
  Message *message;
  TestPhase phase;
  int version;      // of the text that it works on
  Project *project; // whose dialects that text is read with
  uv_work_t work;
  TestJob job;
};

static const cJSON *argument_of(const TestCommand *command) {
  const cJSON *arguments = json_at(message_params(command->message), "arguments");
  return cJSON_IsArray(arguments) ? arguments->child : NULL;
}

static const char *uri_of(const TestCommand *command) {
  return json_string_at(argument_of(command), "textDocument.uri");
}

static void free_command(TestCommand *command) {
  test_job_free(&command->job);
  project_release(command->project);
  message_free(command->message);
  free(command);
}

static void write_file_uri(const char *path, Buffer *out) {
  Buffer uri = {0};
  uri_from_path(path, &uri);
  json_write_string(out, buffer_str(&uri));
  buffer_free(&uri);
}

// The extensions ask not to be told, and show the answer in their own way.
static void show_message(const TestCommand *command) {
  const TestJob *job = &command->job;
  if (!job->message || json_true_at(argument_of(command), "quiet"))
    return;
  Buffer params = {0};
  buffer_format(&params,
                "{\"type\":%d,\"message\":", job->succeeded ? MESSAGE_INFO : MESSAGE_ERROR);
  json_write_string(&params, str_of(job->message));
  buffer_add_char(&params, '}');
  peer_notify(server_peer(command->server), "window/showMessage", buffer_str(&params));
  buffer_free(&params);
}

static void show_output(const TestCommand *command) {
  const char *path = command->job.report.output_path;
  if (command->job.action != TEST_SHOW_OUTPUT || !path ||
      json_true_at(argument_of(command), "quiet") || !command->server->client.show_document)
    return;
  Buffer params = {0};
  buffer_add(&params, STR("{\"takeFocus\":true,\"uri\":"));
  write_file_uri(path, &params);
  buffer_add_char(&params, '}');
  peer_request(server_peer(command->server), "ir-lsp/show", "window/showDocument",
               buffer_str(&params));
  buffer_free(&params);
}

static void apply_edits(const TestCommand *command) {
  const TestJob *job = &command->job;
  Buffer edits = {0};
  text_edits_write(&edits, job->document->text, &job->edits, command->server->encoding);
  apply_edit_ask(command->server, "Generate checks", uri_of(command), command->version,
                 buffer_str(&edits));
  buffer_free(&edits);
}

static void respond(const TestCommand *command) {
  const TestJob *job = &command->job;
  Buffer result = {0};
  buffer_format(&result, "{\"succeeded\":%s", job->succeeded ? "true" : "false");
  if (job->message) {
    buffer_add(&result, STR(",\"message\":"));
    json_write_string(&result, str_of(job->message));
  }
  if (job->report.output_path) {
    buffer_add(&result, STR(",\"output\":"));
    write_file_uri(job->report.output_path, &result);
  }
  if (job->report.log_path) {
    buffer_add(&result, STR(",\"log\":"));
    write_file_uri(job->report.log_path, &result);
  }
  buffer_add_char(&result, '}');
  peer_respond(server_peer(command->server), message_id(command->message), buffer_str(&result));
  buffer_free(&result);
}

// What was found in an older text has no place in the present one. `open` may be NULL.
static void conclude(TestCommand *command, OpenDocument *open) {
  TestJob *job = &command->job;
  bool is_current = open && open->work.document && job->document &&
                    open->work.version == command->version &&
                    text_size(open->work.document->text) == text_size(job->document->text);
  if (job->edits.count > 0 && is_current) {
    apply_edits(command);
  } else if (job->edits.count > 0) {
    job->succeeded = false;
    job->message = "The text has changed while its checks were generated. Try again.";
  }
  show_output(command);
  show_message(command);
  respond(command);
  bool has_verdict = job->action == TEST_RUN || job->report.failures.count > 0;
  if (is_current && has_verdict) {
    scheduler_enqueue(open, (Task){.kind = TASK_TEST_REPORT, .report = job->report});
    job->report = (TestReport){0};
    scheduler_advance(open);
  }
}

static void run_job(uv_work_t *work) {
  test_job_run(&((TestCommand *)work->data)->job);
}

static void after_job(uv_work_t *work, int status) {
  (void)status;
  TestCommand *command = work->data;
  command->phase = TEST_FINISHED;
  if (!command->server->stopped)
    server_proceed(command->server);
}

static const char *keep(TestJob *job, const char *string) {
  return string ? arena_string(&job->arena, str_of(string)) : NULL;
}

// Returns NULL, or why it cannot start.
static const char *start(TestCommand *command, OpenDocument *open) {
  Server *server = command->server;
  TestJob *job = &command->job;
  if (job->stop)
    return "The test was stopped.";
  if (!open || !open->work.document)
    return "The document is not open.";
  const Document *document = open->work.document;
  if (!document->test)
    return "This file has no RUN line.";
  const char *problem = server->test_scratch ? NULL : os_make_scratch_folder(&server->test_scratch);
  if (problem)
    return arena_format(&job->arena, "Cannot make a temporary folder: %s.", problem);
  Position position;
  bool has_position = position_read(json_at(argument_of(command), "position"), &position);
  command->version = open->work.version;
  command->project = project_hold(open->work.project);
  job->document = document_new(document->language, document->test->lit->source,
                               command->project->dialects, DEFAULT_SEGMENT_BYTES);
  job->offset =
      has_position ? text_offset(document->text, position, server->encoding) : TEST_ANYWHERE;
  job->prefix = json_string_at(argument_of(command), "prefix");
  job->path = keep(job, open->work.path);
  job->scratch = arena_format(&job->arena, "%s/%08" PRIx32, server->test_scratch,
                              (uint32_t)hash_str(str_of(open->key)));
  job->toolchain = keep(job, server->settings.toolchain);
  job->seconds = server->settings.test_seconds;
  command->work.data = command;
  uv_queue_work(server->loop, &command->work, run_job, after_job);
  return NULL;
}

void test_commands_proceed(Server *server) {
  while (server->test_commands.count > 0 && !server->stopped) {
    TestCommand *command = server->test_commands.items[0];
    OpenDocument *open = scheduler_find(server, uri_of(command));
    if (command->phase == TEST_RUNNING || (open && (open->busy || open->first)))
      return;
    if (command->phase == TEST_WAITING) {
      const char *problem = start(command, open);
      command->phase = TEST_RUNNING;
      if (!problem)
        return;
      command->job.message = problem;
    }
    vec_splice(&server->test_commands, 0, 1, 0);
    conclude(command, open);
    free_command(command);
  }
}

void test_commands_stop(Server *server, const cJSON *id) {
  VEC_EACH (command, &server->test_commands)
    if (!id || cJSON_Compare(message_id((*command)->message), id, true))
      (*command)->job.stop = true;
}

static void refuse(Server *server, Message *message, RpcError error, const char *cause) {
  peer_fail(server_peer(server), message_id(message), error, cause);
  message_free(message);
}

static bool read_action(const char *name, TestAction *action) {
  static const char *const NAMES[] = {[TEST_RUN] = COMMAND_RUN_TEST,
                                      [TEST_SHOW_OUTPUT] = COMMAND_SHOW_OUTPUT,
                                      [TEST_GENERATE_CHECKS] = COMMAND_GENERATE_CHECKS};
  for (*action = 0; name && *action < COUNT_OF(NAMES); ++*action)
    if (strcmp(name, NAMES[*action]) == 0)
      return true;
  return false;
}

// A new command stops the one before it.
void test_commands_execute(Server *server, Message *message) {
  const char *name = json_string_at(message_params(message), "command");
  TestAction action;
  if (name && strcmp(name, COMMAND_STOP_TEST) == 0) {
    test_commands_stop(server, NULL);
    peer_respond(server_peer(server), message_id(message), STR("null"));
    message_free(message);
  } else if (!read_action(name, &action)) {
    refuse(server, message, RPC_INVALID_PARAMS, "there is no such command");
  } else if (!uri_of(&(TestCommand){.message = message})) {
    refuse(server, message, RPC_INVALID_PARAMS, "expected an argument with a textDocument.uri");
  } else if (action == TEST_GENERATE_CHECKS && !server->client.apply_edit) {
    refuse(server, message, RPC_REQUEST_FAILED, "The editor does not take edits from the server.");
  } else if (!trust_allows_program(server, "lit tests")) {
    refuse(server, message, RPC_REQUEST_FAILED, "No test is run in an untrusted workspace.");
  } else {
    test_commands_stop(server, NULL);
    TestCommand *command = xcalloc(1, sizeof *command);
    command->server = server;
    command->message = message;
    command->job.action = action;
    vec_push(&server->test_commands, command);
  }
}

void test_commands_free(Server *server) {
  VEC_EACH (command, &server->test_commands)
    free_command(*command);
  vec_free(&server->test_commands);
  if (server->test_scratch)
    os_remove_scratch_folder(server->test_scratch);
}
