#include "lsp/calls.h"

#include "lsp/log_queue.h"
#include "lsp/scheduler.h"

static bool claim_answer(Server *server, Call *call) {
  if (call->answered)
    return false;
  call->answered = true;
  server->open_calls--;
  return true;
}

static void fail(Server *server, Call *call, RpcError error, const char *message) {
  if (claim_answer(server, call))
    peer_fail(server_peer(server), message_id(call->message), error, message);
}

static void respond(Server *server, Call *call, Str result) {
  if (claim_answer(server, call))
    peer_respond(server_peer(server), message_id(call->message), result);
}

static void enqueue(OpenDocument *open, Call *call) {
  call->holders++;
  scheduler_enqueue(open, (Task){.kind = TASK_CALL, .call = call});
}

static void enqueue_for_subject(Server *server, Call *call) {
  const char *path = call->route->subject == ON_ITEM ? "item.uri" : "textDocument.uri";
  const char *uri = json_string_at(message_params(call->message), path);
  OpenDocument *open = uri ? scheduler_find(server, uri) : NULL;
  if (open) {
    enqueue(open, call);
    return;
  }
  Buffer message = {0};
  buffer_format(&message, uri ? "%s is not open" : "expected a string in %s", uri ? uri : path);
  fail(server, call, RPC_INVALID_PARAMS, message.data);
  buffer_free(&message);
}

void call_start(Server *server, const Route *route, Message *message) {
  Call *call = xmalloc(sizeof *call);
  *call = (Call){.message = message,
                 .route = route,
                 .inlay_hints = server->settings.inlay_hints,
                 .line_links = server->settings.line_links,
                 .holders = 1};
  VEC_EACH (path, &server->settings.source_paths)
    vec_push(&call->source_paths, xstrdup(*path));
  server->open_calls++;
  if (route->subject == ON_WORKSPACE) {
    buffer_add_char(&call->joined, '[');
    VEC_EACH (open, &server->documents)
      enqueue(*open, call);
  } else {
    enqueue_for_subject(server, call);
  }
  call_release(server, call);
}

static void join_items(Buffer *joined, Str array) {
  if (!str_starts_with(array, "[") || array.size == 2)
    return;
  if (joined->size > 1)
    buffer_add_char(joined, ',');
  buffer_add(joined, (Str){array.data + 1, array.size - 2});
}

void call_deliver(Server *server, Call *call, const Work *work) {
  if (work->progress.cancelled || (work->loss && call->route->subject == ON_WORKSPACE))
    return;
  if (work->error)
    fail(server, call, work->error, buffer_str(&work->output).data);
  else if (call->route->subject == ON_WORKSPACE)
    join_items(&call->joined, buffer_str(&work->output));
  else
    respond(server, call, buffer_str(&work->output));
}

void call_release(Server *server, Call *call) {
  if (--call->holders > 0)
    return;
  if (call->route->subject == ON_WORKSPACE) {
    buffer_add_char(&call->joined, ']');
    respond(server, call, buffer_str(&call->joined));
  }
  fail(server, call, RPC_REQUEST_CANCELLED, "the document was closed");
  message_free(call->message);
  strings_free(&call->source_paths);
  buffer_free(&call->joined);
  free(call);
}

static void cancel_among(Server *server, const Task *tasks, const cJSON *id) {
  for (const Task *task = tasks; task; task = task->next)
    if (task->call && cJSON_Compare(message_id(task->call->message), id, true))
      fail(server, task->call, RPC_REQUEST_CANCELLED, "the request was cancelled");
}

void call_cancel(Server *server, const cJSON *id) {
  log_queue_cancel(server, id);
  VEC_EACH (open, &server->documents) {
    Work *work = &(*open)->work;
    cancel_among(server, work->tasks, id);
    cancel_among(server, (*open)->first, id);
    if (work->tasks && work->tasks->call && work->tasks->call->answered)
      work->progress.cancelled = true;
  }
}
