#include "lsp/scheduler.h"

#include "analysis/flow.h"
#include "lsp/calls.h"
#include "lsp/loss.h"
#include "lsp/positions.h"
#include "lsp/progress.h"
#include "lsp/turn.h"
#include "workspace/uri.h"

OpenDocument *scheduler_find(const Server *server, const char *uri) {
  char *key = uri_key(uri);
  OpenDocument *found = NULL;
  VEC_EACH (open, &server->documents)
    if (strcmp((*open)->key, key) == 0)
      found = *open;
  free(key);
  return found;
}

// VS Code shows the text of a binary file under a scheme of its own. It still has the file's
// folder, and so its project and its sources.
static char *path_of_document(const char *uri) {
  char *log = uri_to_log_path(uri);
  if (log)
    return log;
  static const char BINARY[] = "ir-binary:";
  if (!str_starts_with(str_of(uri), BINARY))
    return uri_to_path(uri);
  Buffer as_file = {0};
  buffer_format(&as_file, "file://%s", uri + strlen(BINARY));
  char *path = uri_to_path(as_file.data);
  buffer_free(&as_file);
  return path;
}

OpenDocument *scheduler_add(Server *server, const char *uri, const Language *language) {
  OpenDocument *open = xcalloc(1, sizeof *open);
  open->server = server;
  open->key = uri_key(uri);
  open->job.data = open;
  open->work.language = language;
  open->work.uri = xstrdup(uri);
  open->work.path = path_of_document(uri);
  vec_push(&server->documents, open);
  return open;
}

void scheduler_enqueue(OpenDocument *open, Task task) {
  Task *queued = xmalloc(sizeof *queued);
  *queued = task;
  *(open->first ? &open->last->next : &open->first) = queued;
  open->last = queued;
}

static void free_tasks(Server *server, Task **tasks) {
  for (Task *task; (task = *tasks);) {
    *tasks = task->next;
    message_free(task->message);
    project_release(task->project);
    external_findings_free(&task->findings);
    test_report_free(&task->report);
    if (task->call)
      call_release(server, task->call);
    free(task);
  }
}

// A call has a turn to itself. All else that has queued up is done at once.
static void take_tasks(OpenDocument *open) {
  Task *last = open->first;
  while (!last->call && last->next && !last->next->call)
    last = last->next;
  open->work.tasks = open->first;
  open->first = last->next;
  last->next = NULL;
}

static size_t document_bytes(const Work *work) {
  return work->document ? text_size(work->document->text) : 0;
}

static bool has_flow_for(const Server *server, const Document *document, const Call *call) {
  Position position;
  return !document ||
         !position_read(json_at(message_params(call->message), "position"), &position) ||
         flow_is_at_hand(document->analysis,
                         text_offset(document->text, position, server->encoding));
}

static size_t call_bytes(const Server *server, const Work *work, const Call *call) {
  enum { PARSING_FACTOR = 16 };
  switch (call->route->cost) {
  case COST_LOCAL:
    return 0;
  case COST_FLOW:
    return has_flow_for(server, work->document, call) ? 0 : server->options.large_bytes + 1;
  case COST_PARSING:
    return document_bytes(work) * PARSING_FACTOR;
  default:
    return document_bytes(work);
  }
}

// The work of the turn, roughly, as the size of a text that takes as long to open.
static size_t turn_bytes(const Server *server, const Work *work) {
  if (work->tasks->call)
    return call_bytes(server, work, work->tasks->call);
  size_t bytes = 0;
  for (const Task *task = work->tasks; task; task = task->next) {
    bool whole = task->project || work->slow;
    bytes += (whole ? document_bytes(work) : 0) + (task->message ? task->message->body.size : 0);
  }
  return bytes;
}

static void deliver(OpenDocument *open) {
  Server *server = open->server;
  Work *work = &open->work;
  if (work->tasks->call)
    call_deliver(server, work->tasks->call, work);
  else if (!open->closed && !work->loss)
    peer_notify(server_peer(server), "textDocument/publishDiagnostics", buffer_str(&work->output));
  loss_tell(open);
  buffer_free(&work->output);
  free_tasks(server, &work->tasks);
}

static void free_text_and_model(uv_work_t *job) {
  document_free(((OpenDocument *)job->data)->work.document);
}

static void free_rest(uv_work_t *job, int status) {
  (void)status;
  OpenDocument *open = job->data;
  project_release(open->work.project);
  project_release(open->project);
  external_findings_free(&open->work.findings);
  test_report_free(&open->work.report);
  free(open->work.uri);
  free(open->work.path);
  free(open->key);
  free(open);
}

static void dispose(OpenDocument *open) {
  if (document_bytes(&open->work) > open->server->options.large_bytes) {
    uv_queue_work(open->server->loop, &open->job, free_text_and_model, free_rest);
    return;
  }
  free_text_and_model(&open->job);
  free_rest(&open->job, 0);
}

static void run_job(uv_work_t *job) {
  OpenDocument *open = job->data;
  turn_run(open->server, &open->work);
}

static void after_job(uv_work_t *job, int status) {
  (void)status;
  OpenDocument *open = job->data;
  Server *server = open->server;
  deliver(open);
  progress_end(open);
  open->busy = false;
  if (open->closed)
    dispose(open);
  server_proceed(server);
}

static void take_turn(OpenDocument *open) {
  Server *server = open->server;
  Work *work = &open->work;
  take_tasks(open);
  if (work->tasks->call && work->tasks->call->answered) {
    free_tasks(server, &work->tasks);
    return;
  }
  work->progress.cancelled = false;
  work->keeps_negative_errors = server->settings.keeps_negative_errors;
  size_t bytes = turn_bytes(server, work);
  if (bytes <= server->options.large_bytes) {
    turn_run(server, work);
    deliver(open);
    return;
  }
  open->busy = true;
  if (work->tasks->kind == TASK_OPEN)
    progress_ask(open, bytes);
  uv_queue_work(server->loop, &open->job, run_job, after_job);
}

void scheduler_advance(OpenDocument *open) {
  while (open->first && !open->busy && !open->server->paused)
    take_turn(open);
}

void scheduler_remove(OpenDocument *open) {
  Server *server = open->server;
  uint32_t index = 0;
  while (server->documents.items[index] != open)
    index++;
  vec_splice(&server->documents, index, 1, 0);
  open->closed = true;
  open->work.progress.cancelled = true;
  if (open->verifier)
    external_cancel(open->verifier);
  progress_end(open);
  free_tasks(server, &open->first);
  if (!open->busy)
    dispose(open);
}
