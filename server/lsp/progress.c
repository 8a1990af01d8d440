#include "lsp/progress.h"

#include <stdio.h>

enum { LEAST_BYTES = 2 * 1024 * 1024, REPORT_MILLISECONDS = 200 };

// `message` may be NULL.
static void notify(const OpenDocument *open, const char *members, const char *message) {
  Buffer params = {0};
  buffer_format(&params, "{\"token\":\"%s\",\"value\":{%s", open->progress_token, members);
  if (message) {
    buffer_add(&params, STR(",\"message\":"));
    json_write_string(&params, str_of(message));
  }
  buffer_add(&params, STR("}}"));
  peer_notify(server_peer(open->server), "$/progress", buffer_str(&params));
  buffer_free(&params);
}

static void report(OpenDocument *open) {
  uint64_t done = open->work.progress.done;
  uint64_t total = open->work.progress.total;
  char members[64];
  snprintf(members, sizeof members, "\"kind\":\"report\",\"percentage\":%u",
           total > 0 && done <= total ? (unsigned)(done * 100 / total) : 0);
  notify(open, members, NULL);
}

static void report_all(uv_timer_t *timer) {
  Server *server = timer->data;
  bool any = false;
  VEC_EACH (open, &server->documents) {
    if ((*open)->progress != PROGRESS_SHOWN)
      continue;
    any = true;
    if (!server->paused)
      report(*open);
  }
  if (!any)
    uv_timer_stop(timer);
}

void progress_ask(OpenDocument *open, size_t bytes) {
  Server *server = open->server;
  if (bytes < LEAST_BYTES || !server->client.progress)
    return;
  snprintf(open->progress_token, sizeof open->progress_token, "ir-lsp/open/%u",
           ++server->progress_count);
  char params[64];
  snprintf(params, sizeof params, "{\"token\":\"%s\"}", open->progress_token);
  open->progress = PROGRESS_ASKED;
  peer_request(server_peer(server), open->progress_token, "window/workDoneProgress/create",
               str_of(params));
}

void progress_granted(Server *server, const char *id) {
  VEC_EACH (each, &server->documents) {
    OpenDocument *open = *each;
    if (open->progress != PROGRESS_ASKED || strcmp(open->progress_token, id) != 0)
      continue;
    open->progress = PROGRESS_SHOWN;
    const char *slash = strrchr(open->key, '/');
    notify(open, "\"kind\":\"begin\",\"title\":\"Analysing\",\"percentage\":0",
           slash ? slash + 1 : open->key);
    uv_timer_start(&server->progress_timer, report_all, REPORT_MILLISECONDS, REPORT_MILLISECONDS);
  }
}

void progress_end(OpenDocument *open) {
  if (open->progress == PROGRESS_SHOWN)
    notify(open, "\"kind\":\"end\"", NULL);
  open->progress = PROGRESS_NONE;
}
