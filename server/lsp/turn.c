#include "lsp/turn.h"

#include "base/limits.h"
#include "base/trace.h"
#include "lsp/diagnostics.h"
#include "lsp/positions.h"
#include "lsp/test_requests.h"

enum { SLOW_NANOSECONDS = 50 * 1000 * 1000 };

typedef struct {
  bool whole;
  Position start, end;
  Str text;
} Change;

static bool read_change(const Message *message, const cJSON *json, Change *change) {
  const cJSON *range = json_at(json, "range");
  change->whole = !range || cJSON_IsNull(range);
  return message_text(message, json, &change->text) &&
         (change->whole || (position_read(json_at(range, "start"), &change->start) &&
                            position_read(json_at(range, "end"), &change->end)));
}

bool turn_can_change(const Message *message) {
  const cJSON *changes = json_at(message_params(message), "contentChanges");
  if (!cJSON_IsArray(changes))
    return false;
  Change change;
  for (const cJSON *json = changes->child; json; json = json->next)
    if (!read_change(message, json, &change))
      return false;
  return true;
}

// An edit in the middle of a surrogate pair leaves two lone halves, and each needs a character.
static void split_pair_at(Document *document, Position position) {
  if (position.character == 0)
    return;
  const Text *text = document->text;
  Position before = {position.line, position.character - 1};
  uint32_t offset = text_offset(text, position, ENCODING_UTF16);
  if ((unsigned char)text_byte(text, offset) >= 0xf0 &&
      text_offset(text, before, ENCODING_UTF16) == offset)
    document_replace(document, (Span){offset, offset + 4}, STR("\xef\xbf\xbd\xef\xbf\xbd"));
}

static Span changed_span(Document *document, const Change *change, Encoding encoding) {
  if (change->whole)
    return (Span){0, text_size(document->text)};
  if (encoding == ENCODING_UTF16) {
    split_pair_at(document, change->start);
    split_pair_at(document, change->end);
  }
  uint32_t start = text_offset(document->text, change->start, encoding);
  uint32_t end = text_offset(document->text, change->end, encoding);
  return start <= end ? (Span){start, end} : (Span){end, start};
}

static void apply_changes(Work *work, const Message *message, Encoding encoding) {
  const cJSON *changes = json_at(message_params(message), "contentChanges");
  Change change;
  for (const cJSON *json = changes->child; json && read_change(message, json, &change);
       json = json->next) {
    Span span = changed_span(work->document, &change, encoding);
    size_t size = text_size(work->document->text) - span_size(span) + change.text.size;
    work->too_large |= size > LIMIT_DOCUMENT_BYTES;
    if (!work->too_large)
      document_replace(work->document, span, change.text);
  }
  external_findings_free(&work->findings);
  test_report_free(&work->report);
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

static void apply(const Server *server, Work *work, Task *task) {
  if (task->project)
    swap_project(work, task);
  if (!work->document) {
    open_document(server, work, task->message);
  } else if (task->kind == TASK_CHANGE) {
    apply_changes(work, task->message, server->encoding);
  } else if (task->kind == TASK_FINDINGS) {
    external_findings_free(&work->findings);
    work->findings = task->findings;
    task->findings = (ExternalFindings){0};
  } else if (task->kind == TASK_TEST_REPORT) {
    test_report_free(&work->report);
    work->report = task->report;
    task->report = (TestReport){0};
  }
  if (!task->message)
    return;
  const cJSON *version = json_at(message_params(task->message), "textDocument.version");
  if (cJSON_IsNumber(version))
    work->version = version->valueint;
  // Before the analysis, so that its memory and the message's do not add up.
  message_free(task->message);
  task->message = NULL;
}

static void update(const Server *server, Work *work) {
  uint64_t start = uv_hrtime();
  bool opening = !work->document;
  for (Task *task = work->tasks; task; task = task->next)
    apply(server, work, task);
  trace("%s, version %d", work->uri, work->version);
  work->document->policy = project_file_policy(&work->project->content, work->path);
  work->document->keeps_negative_errors = work->keeps_negative_errors;
  if (!work->too_large && document_update(work->document, &work->progress)) {
    external_place(work->document, &work->findings);
    diagnostics_write(server, work, &work->output);
  }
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

static void answer(const Server *server, Work *work, const Call *call) {
  TextWalk walk = {0};
  Arena arena = {0};
  Request request = {.params = message_params(call->message),
                     .arena = &arena,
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
  cJSON *result = NULL;
  document_serve(work->document, &work->progress);
  if (read_place(&request, route->subject) && !work->progress.cancelled)
    result = work->document->test ? answer_in_test(route, &request) : route->handler(&request);
  document_serve(work->document, NULL);
  work->error = request.error;
  if (request.error)
    buffer_add_string(&work->output, request.error_message);
  else if (!work->progress.cancelled)
    json_write(&work->output, result);
  cJSON_Delete(result);
  arena_free(&arena);
}

void turn_run(const Server *server, Work *work) {
  if (work->tasks->kind == TASK_CALL)
    answer(server, work, work->tasks->call);
  else
    update(server, work);
}
