#include "lsp/log_queue.h"

#include "base/hash.h"
#include "ir/read_rule.h"
#include "lsp/configuration.h"
#include "workspace/uri.h"

#include <inttypes.h>

enum { KEPT_LOGS = 3, REPORT_MILLISECONDS = 200 };

typedef struct {
  char *key;  // its decoded URI
  Text *text; // if the client sent that, and the file is not read
  uint64_t stamp;
  PassLog log;
} KeptLog;

typedef struct Job {
  struct Job *next;
  const LogRoute *route;
  Message *message;
  Project *project;
  Progress progress;
  bool answered, shows_progress;
  // The pool's, while the job is the first.
  Buffer output;
  RpcError error;
} Job;

typedef struct LogQueue {
  Server *server; // NULL once that has stopped
  Job *first, *last;
  uv_work_t work;
  uv_timer_t timer;
  VEC(KeptLog *) logs; // the pool's; the last was used last
} LogQueue;

static const char *uri_of(const Job *job) {
  return json_string_at(message_params(job->message), "uri");
}

// On the pool.

static void forget(LogQueue *queue, uint32_t index) {
  KeptLog *kept = queue->logs.items[index];
  vec_splice(&queue->logs, index, 1, 0);
  log_free(&kept->log);
  if (kept->text)
    text_free(kept->text);
  free(kept->key);
  free(kept);
}

// The kept index if it is current, made the last one. An outdated one is dropped.
static KeptLog *reuse(LogQueue *queue, const char *key, uint64_t stamp, bool takes_any_text) {
  for (uint32_t i = 0; i < queue->logs.count; i++) {
    KeptLog *kept = queue->logs.items[i];
    if (strcmp(kept->key, key) != 0)
      continue;
    if (kept->stamp != stamp && !(kept->text && takes_any_text)) {
      forget(queue, i);
      return NULL;
    }
    vec_splice(&queue->logs, i, 1, 0);
    vec_push(&queue->logs, kept);
    return kept;
  }
  return NULL;
}

static const char *read_log(LogQueue *queue, Job *job, const Str *text, const char *path,
                            KeptLog made) {
  LogSource source;
  const char *problem = NULL;
  if (text) {
    made.text = text_new(*text);
    source = log_source_of_text(made.text);
  } else {
    problem = path ? log_source_open(&source, path) : "not a local file, and no text was sent";
  }
  if (problem)
    return problem;
  if (queue->logs.count == KEPT_LOGS)
    forget(queue, 0);
  KeptLog *kept = xmalloc(sizeof *kept);
  *kept = made;
  kept->key = xstrdup(made.key);
  vec_push(&queue->logs, kept);
  problem = log_read(&kept->log, source, &job->progress);
  if (problem)
    forget(queue, queue->logs.count - 1);
  return problem;
}

// Makes the job's log the last one. A text that was sent holds until the next `ir/log`.
static const char *load(LogQueue *queue, Job *job) {
  char *key = uri_key(uri_of(job));
  char *path = uri_to_path(uri_of(job));
  Str text;
  bool has_text = message_text(job->message, message_params(job->message), &text);
  uint64_t stamp = has_text ? hash_str(text) : path ? os_file_status(path).stamp : 0;
  bool takes_any_text = !has_text && job->route != log_route("ir/log");
  const char *problem = NULL;
  if (!reuse(queue, key, stamp, takes_any_text))
    problem =
        read_log(queue, job, has_text ? &text : NULL, path, (KeptLog){.key = key, .stamp = stamp});
  free(key);
  free(path);
  return problem;
}

static void load_and_answer(void *context) {
  LogQueue *queue = context;
  Job *job = queue->first;
  const char *problem = job->progress.cancelled ? "cancelled" : load(queue, job);
  if (problem) {
    job->error = RPC_INVALID_PARAMS;
    buffer_format(&job->output, "cannot read the log: %s", problem);
    return;
  }
  const KeptLog *kept = vec_last(&queue->logs);
  char revision[sizeof "0123456789abcdef"];
  snprintf(revision, sizeof revision, "%016" PRIx64, kept->stamp);
  LogRequest request = {.params = message_params(job->message),
                        .log = &kept->log,
                        .revision = revision,
                        .environment = job->project->dialects,
                        .progress = &job->progress,
                        .out = &job->output};
  log_request_answer(job->route, &request);
  job->error = request.error;
}

static void run(uv_work_t *work) {
  LogQueue *queue = work->data;
  if (memory_try(load_and_answer, queue))
    return;
  set_running_check((RunningCheck){0});
  while (queue->logs.count > 0)
    forget(queue, 0);
  Job *job = queue->first;
  job->error = RPC_REQUEST_FAILED;
  buffer_free(&job->output);
  buffer_add_string(&job->output, "there is not enough memory for the log");
}

// On the loop.

static void notify_progress(const Server *server, const Job *job, const char *kind) {
  Buffer params = {0};
  buffer_add_string(&params, "{\"token\":");
  json_write(&params, json_at(message_params(job->message), "workDoneToken"));
  buffer_format(&params, ",\"value\":{\"kind\":\"%s\"", kind);
  if (strcmp(kind, "begin") == 0)
    buffer_format(&params, ",\"title\":\"%s\"", job->route->activity);
  unsigned total = job->progress.total;
  if (strcmp(kind, "end") != 0)
    buffer_format(&params, ",\"percentage\":%u", total ? job->progress.done * 100 / total : 0);
  buffer_add_string(&params, "}}");
  peer_notify(server_peer(server), "$/progress", buffer_str(&params));
  buffer_free(&params);
}

static void report(uv_timer_t *timer) {
  LogQueue *queue = timer->data;
  Job *job = queue->first;
  if (job->answered || queue->server->paused ||
      !json_at(message_params(job->message), "workDoneToken"))
    return;
  notify_progress(queue->server, job, job->shows_progress ? "report" : "begin");
  job->shows_progress = true;
}

static void answer(Server *server, Job *job, RpcError error, Str text) {
  if (job->answered)
    return;
  job->answered = true;
  server->open_calls--;
  if (job->shows_progress)
    notify_progress(server, job, "end");
  if (error)
    peer_fail(server_peer(server), message_id(job->message), error, text.data);
  else
    peer_respond(server_peer(server), message_id(job->message), text);
}

static void drop_first(LogQueue *queue) {
  Job *job = queue->first;
  queue->first = job->next;
  message_free(job->message);
  project_release(job->project);
  buffer_free(&job->output);
  free(job);
}

static void free_queue(uv_handle_t *timer) {
  LogQueue *queue = timer->data;
  while (queue->first)
    drop_first(queue);
  while (queue->logs.count)
    forget(queue, 0);
  vec_free(&queue->logs);
  free(queue);
}

static void start_first(LogQueue *queue);

static void after_run(uv_work_t *work, int status) {
  (void)status;
  LogQueue *queue = work->data;
  Server *server = queue->server;
  uv_timer_stop(&queue->timer);
  if (!server) {
    uv_close((uv_handle_t *)&queue->timer, free_queue);
    return;
  }
  answer(server, queue->first, queue->first->error, buffer_str(&queue->first->output));
  drop_first(queue);
  if (queue->first)
    start_first(queue);
  server_proceed(server);
}

static void start_first(LogQueue *queue) {
  uv_timer_start(&queue->timer, report, REPORT_MILLISECONDS, REPORT_MILLISECONDS);
  uv_queue_work(queue->server->loop, &queue->work, run, after_run);
}

static LogQueue *queue_of(Server *server) {
  if (!server->log_queue) {
    LogQueue *queue = server->log_queue = xcalloc(1, sizeof *queue);
    queue->server = server;
    uv_timer_init(server->loop, &queue->timer);
    queue->timer.data = queue->work.data = queue;
  }
  return server->log_queue;
}

void log_queue_add(Server *server, const LogRoute *route, Message *message) {
  const char *uri = json_string_at(message_params(message), "uri");
  if (!uri) {
    peer_fail(server_peer(server), message_id(message), RPC_INVALID_PARAMS,
              "expected a string in uri");
    message_free(message);
    return;
  }
  LogQueue *queue = queue_of(server);
  Job *job = xcalloc(1, sizeof *job);
  job->route = route;
  job->message = message;
  char *path = uri_to_path(uri);
  job->project = configuration_project(server, path);
  free(path);
  server->open_calls++;
  bool is_idle = !queue->first;
  *(is_idle ? &queue->first : &queue->last->next) = job;
  queue->last = job;
  if (is_idle)
    start_first(queue);
}

static void cancel(Server *server, Job *job) {
  job->progress.cancelled = true;
  answer(server, job, RPC_REQUEST_CANCELLED, STR("the request was cancelled"));
}

void log_queue_cancel(Server *server, const cJSON *id) {
  for (Job *job = server->log_queue ? server->log_queue->first : NULL; job; job = job->next)
    if (cJSON_Compare(message_id(job->message), id, true))
      cancel(server, job);
}

void log_queue_stop(Server *server) {
  LogQueue *queue = server->log_queue;
  if (!queue)
    return;
  for (Job *job = queue->first; job; job = job->next)
    cancel(server, job);
  server->log_queue = NULL;
  queue->server = NULL;
  uv_timer_stop(&queue->timer);
  if (!queue->first)
    uv_close((uv_handle_t *)&queue->timer, free_queue);
}
