#include "lsp/turn.h"

#include "base/trace.h"
#include "ir/read_rule.h"
#include "lsp/changes.h"
#include "lsp/diagnostics.h"
#include "lsp/loss.h"
#include "lsp/test_requests.h"

enum { SLOW_NANOSECONDS = 50 * 1000 * 1000 };

// What a step holds is kept here, so that it can be freed when the step is left halfway.
typedef struct {
  const Server *server;
  Work *work;
  Task *task;
  Arena arena;
  cJSON *result;
} Turn;

static void take_step(Turn *turn, void (*step)(void *turn)) {
  if (memory_try(step, turn))
    return;
  set_running_check((RunningCheck){0});
  loss_give_up(turn->work, LOSS_NO_MEMORY);
}

// The task is left with the old project, which so lives until the turn is over.
static void swap_project(Work *work, Task *task) {
  Project *old = work->project;
  work->project = task->project;
  task->project = old;
  if (work->document && old->dialects != work->project->dialects)
    analysis_set_environment(work->document->analysis, work->project->dialects);
}

static void open_document(const Server *server, Work *work, Message *message) {
  Str text = STR("");
  message_text(message, json_at(message_params(message), "textDocument"), &text);
  work->document = document_of_text(work->language, text_adopt(buffer_take(&message->body), text),
                                    work->project->dialects, server->options.segment_bytes);
}

static void apply(void *context) {
  const Turn *turn = context;
  Work *work = turn->work;
  Task *task = turn->task;
  if (task->project)
    swap_project(work, task);
  if (task->kind == TASK_OPEN) {
    open_document(turn->server, work, task->message);
  } else if (task->kind == TASK_CHANGE) {
    external_findings_free(&work->findings);
    test_report_free(&work->report);
    changes_apply(turn->server, work, task->message);
  } else if (task->kind == TASK_FINDINGS) {
    external_findings_free(&work->findings);
    work->findings = task->findings;
    task->findings = (ExternalFindings){0};
  } else if (task->kind == TASK_TEST_REPORT) {
    test_report_free(&work->report);
    work->report = task->report;
    task->report = (TestReport){0};
  } else if (task->kind == TASK_LOSS) {
    loss_give_up(work, task->loss);
  }
}

// It is freed before the analysis, so that the memory of the two does not add up.
static void finish_message(Work *work, Task *task) {
  const cJSON *version = json_at(message_params(task->message), "textDocument.version");
  if (cJSON_IsNumber(version))
    work->version = version->valueint;
  message_free(task->message);
  task->message = NULL;
}

static void analyse(void *context) {
  const Turn *turn = context;
  Work *work = turn->work;
  work->document->policy = project_file_policy(&work->project->content, work->path);
  work->document->keeps_negative_errors = work->keeps_negative_errors;
  if (document_update(work->document, &work->progress)) {
    external_place(work->document, &work->findings);
    diagnostics_write(turn->server, work, &work->output);
  }
}

static void update(Turn *turn) {
  Work *work = turn->work;
  uint64_t start = uv_hrtime();
  bool opening = !work->document;
  for (; turn->task; turn->task = turn->task->next) {
    take_step(turn, apply);
    if (turn->task->message)
      finish_message(work, turn->task);
  }
  trace("%s, version %d", work->uri, work->version);
  if (work->document)
    take_step(turn, analyse);
  work->slow = !opening && uv_hrtime() - start > SLOW_NANOSECONDS;
}

static bool read_place(Request *request, RequestTarget subject) {
  const cJSON *params = request->params;
  request->span = (Span){0, text_size(request->document->text)};
  bool read = true;
  if (subject == ON_POSITION) {
    read = request_read_offset(request, json_at(params, "position"), &request->span.start);
    request->span.end = request->span.start;
  } else if (subject == ON_RANGE || subject == ON_ITEM) {
    const char *path = subject == ON_RANGE ? "range" : "item.selectionRange";
    read = request_read_span(request, json_at(params, path), &request->span);
  }
  request->offset = request->span.start;
  return read;
}

static void run_handler(void *context) {
  Turn *turn = context;
  const Server *server = turn->server;
  Work *work = turn->work;
  const Call *call = turn->task->call;
  TextWalk walk = {0};
  Request request = {.params = message_params(call->message),
                     .arena = &turn->arena,
                     .walk = &walk,
                     .client = &server->client,
                     .encoding = server->encoding,
                     .inlay_hints = call->inlay_hints,
                     .line_links = call->line_links,
                     .source_paths = &call->source_paths,
                     .document = work->document,
                     .uri = work->uri,
                     .path = work->path,
                     .version = work->version};
  const Route *route = call->route;
  document_serve(work->document, &work->progress);
  if (read_place(&request, route->subject) && !work->progress.cancelled)
    turn->result =
        work->document->test ? answer_in_test(route, &request) : route->handler(&request);
  document_serve(work->document, NULL);
  work->error = request.error;
  if (request.error)
    buffer_add_string(&work->output, request.error_message);
  else if (!work->progress.cancelled)
    json_write(&work->output, turn->result);
}

static void answer(Turn *turn) {
  Work *work = turn->work;
  bool had_document = work->document != NULL;
  if (had_document)
    take_step(turn, run_handler);
  cJSON_Delete(turn->result);
  arena_free(&turn->arena);
  if (work->document)
    return;
  // Editors show nothing for this code, and the user has been told already.
  work->error = had_document ? RPC_REQUEST_FAILED : RPC_CONTENT_MODIFIED;
  loss_explain(work, &work->output);
}

void turn_run(const Server *server, Work *work) {
  Turn turn = {.server = server, .work = work, .task = work->tasks};
  if (work->tasks->kind == TASK_CALL)
    answer(&turn);
  else
    update(&turn);
}
