#include "lsp/log_handlers.h"

#include "base/limits.h"
#include "features/demangle.h"
#include "logs/history.h"
#include "logs/view.h"
#include "lsp/log_json.h"

enum { READABLE_NAME_BYTES = 300 };

static void fail(LogRequest *request, const char *message) {
  request->error = RPC_INVALID_PARAMS;
  buffer_truncate(request->out, 0);
  buffer_add_string(request->out, message);
}

static const Language *language_at(const PassLog *log, uint32_t snapshot) {
  return log_format_language(log->snapshots.items[snapshot].format);
}

static void write_function(const PassLog *log, const LoggedFunction *function, Buffer *out) {
  const LogNameEntry *name = &log->names.items[function->name];
  buffer_format(out, "{\"changes\":%u", function->changes);
  member_write(out, "name", name->text);
  Buffer readable = {0};
  demangle(language_at(log, name->first), str_of(name->text), READABLE_NAME_BYTES, &readable);
  member_write(out, "readableName", readable.data);
  buffer_free(&readable);
  buffer_add_char(out, '}');
}

static void handle_log(LogRequest *request) {
  const PassLog *log = request->log;
  Buffer *out = request->out;
  uint32_t changes = 0;
  VEC_EACH (snapshot, &log->snapshots)
    changes += snapshot->verdict.kind == CHANGE_CODE;
  LoggedFunctions functions = {0};
  list_logged_functions(log, &functions);
  buffer_format(out, "{\"snapshots\":%u,\"changes\":%u,\"functionCount\":%u", log->snapshots.count,
                changes, functions.count);
  member_write(out, "revision", request->revision);
  buffer_add_string(out, ",\"functions\":[");
  for (uint32_t i = 0; i < functions.count && i < LIMIT_LOG_FUNCTIONS; i++) {
    buffer_add_string(out, i ? "," : "");
    write_function(log, &functions.items[i], out);
  }
  buffer_add_string(out, "]}");
  vec_free(&functions);
}

static void handle_passes(LogRequest *request) {
  const PassLog *log = request->log;
  Buffer *out = request->out;
  bool only_changed = json_true_at(request->params, "changed");
  bool backward = json_true_at(request->params, "backward");
  uint32_t index = backward ? log->snapshots.count - 1 : 0;
  uint32_t limit = LIMIT_LISTED;
  json_unsigned_at(request->params, "from", &index);
  json_unsigned_at(request->params, "limit", &limit);
  limit = limit < LIMIT_LISTED ? limit : LIMIT_LISTED;
  buffer_add_string(out, "{\"passes\":[");
  for (uint32_t listed = 0; index < log->snapshots.count;
       index = backward ? index - 1 : index + 1) {
    PassRun run;
    if (!pass_run_for(log, index, request->function, &run) ||
        (only_changed && !may_have_changed(run.verdict)))
      continue;
    if (listed == limit)
      break;
    buffer_add_string(out, listed++ ? "," : "");
    pass_run_write(out, log, run, 0);
  }
  if (index < log->snapshots.count)
    buffer_format(out, "],\"next\":%u}", index);
  else
    buffer_add_string(out, "],\"next\":null}");
}

// By `snapshot`, or else by `logLine`. A line before the first header counts as the first's.
static bool read_snapshot(LogRequest *request, uint32_t *snapshot) {
  uint32_t line = 0;
  if (json_unsigned_at(request->params, "snapshot", snapshot)) {
    if (*snapshot >= request->log->snapshots.count)
      fail(request, "the log has no such snapshot");
  } else if (json_unsigned_at(request->params, "logLine", &line)) {
    *snapshot = log_snapshot_at_line(request->log, line);
    *snapshot = *snapshot == NO_SNAPSHOT ? 0 : *snapshot;
  } else {
    fail(request, "expected a snapshot or a logLine");
  }
  return !request->error;
}

static uint64_t offset_of_line(const PassLog *log, uint32_t line) {
  uint32_t snapshot = log_snapshot_at_line(log, line);
  return snapshot == NO_SNAPSHOT ? 0 : log_line_offset(log, snapshot, line);
}

// Where the view shows `logLine`, or else its first change.
static void write_focus(LogRequest *request, const View *view) {
  uint32_t log_line = 0;
  uint32_t after = NO_LINE;
  uint32_t before = NO_LINE;
  if (json_unsigned_at(request->params, "logLine", &log_line)) {
    uint64_t offset = offset_of_line(request->log, log_line);
    after = listing_line_at(view_listing(view, SIDE_AFTER), offset);
    before = listing_line_at(view_listing(view, SIDE_BEFORE), offset);
  }
  bool is_before = after == NO_LINE && before != NO_LINE;
  uint32_t line = is_before ? before : after;
  buffer_format(request->out, ",\"focus\":{\"side\":\"%s\",\"line\":%u}",
                is_before ? "before" : "after",
                line == NO_LINE ? view_first_change(view) : line + VIEW_HEADER_LINES);
}

static void handle_pass_diff(LogRequest *request) {
  uint32_t snapshot = 0;
  if (!read_snapshot(request, &snapshot))
    return;
  PassRun run;
  LogName function = request->function;
  if (!pass_run_for(request->log, snapshot, function, &run)) {
    function = 0;
    pass_run_for(request->log, snapshot, function, &run);
  }
  View view = {0};
  view_pass(request->log, snapshot, function, !json_true_at(request->params, "keepNumbers"), &view);
  Buffer *out = request->out;
  buffer_add_string(out, "{\"pass\":");
  pass_run_write(out, request->log, run, 0);
  member_write(out, "revision", request->revision);
  member_write(out, "function", log_name(request->log, function));
  member_write(out, "language", language_at(request->log, snapshot)->id);
  write_focus(request, &view);
  buffer_add_string(out, ",\"before\":");
  json_write_string(out, buffer_str(&view.before));
  buffer_add_string(out, ",\"after\":");
  json_write_string(out, buffer_str(&view.after));
  buffer_add_char(out, '}');
  view_free(&view);
}

// The line is one of a view if there is a `line`, and else one of the log.
static bool read_place(LogRequest *request, uint32_t snapshot, Side *side, uint64_t *offset) {
  uint32_t line = 0;
  if (!json_unsigned_at(request->params, "line", &line)) {
    json_unsigned_at(request->params, "logLine", &line);
    *offset = offset_of_line(request->log, line);
    return true;
  }
  const char *named = json_string_at(request->params, "side");
  *side = named && strcmp(named, "before") == 0 ? SIDE_BEFORE : SIDE_AFTER;
  View view = {0};
  view_pass(request->log, snapshot, request->function, false, &view);
  const Listing *listing = view_listing(&view, *side);
  bool exists = line >= VIEW_HEADER_LINES && line - VIEW_HEADER_LINES < listing->lines.count &&
                listing_line(listing, line - VIEW_HEADER_LINES).size;
  if (exists)
    *offset = listing->lines.items[line - VIEW_HEADER_LINES].offset;
  view_free(&view);
  return exists;
}

static void write_event(const PassLog *log, const Event *event, Buffer *out) {
  static const char *const KINDS[] = {[EVENT_FIRST_SEEN] = "first-seen",
                                      [EVENT_INTRODUCED] = "introduced",
                                      [EVENT_CHANGED] = "changed",
                                      [EVENT_MOVED] = "moved",
                                      [EVENT_KEPT] = "kept",
                                      [EVENT_REMOVED] = "removed",
                                      [EVENT_REPLACED] = "replaced",
                                      [EVENT_LAST_SEEN] = "last-seen"};
  buffer_format(out, "{\"kind\":\"%s\",\"sure\":%s,\"logLine\":%u,\"pass\":", KINDS[event->kind],
                event->is_sure ? "true" : "false", log_line_at(log, event->offset));
  pass_run_write(out, log,
                 (PassRun){event->snapshot, log->snapshots.items[event->snapshot].verdict}, 0);
  member_write(out, "function", log_name(log, event->function));
  member_write(out, "text", event->text);
  buffer_format(out, ",\"origin\":%s", event->is_origin ? "true" : "false");
  buffer_add_char(out, '}');
}

static void handle_history(LogRequest *request) {
  uint32_t snapshot = 0;
  if (!read_snapshot(request, &snapshot))
    return;
  Side side = SIDE_AFTER;
  uint64_t offset = 0;
  Events events = {0};
  Arena arena = {0};
  if (read_place(request, snapshot, &side, &offset))
    trace_history(request->log, snapshot, side, offset, &arena, request->progress, &events);
  buffer_add_char(request->out, '[');
  VEC_EACH (event, &events) {
    buffer_add_string(request->out, event == events.items ? "" : ",");
    write_event(request->log, event, request->out);
  }
  buffer_add_char(request->out, ']');
  vec_free(&events);
  arena_free(&arena);
}

static void handle_first_error(LogRequest *request) {
  Arena arena = {0};
  FirstError error = find_first_error(request->log, request->function, request->environment, &arena,
                                      request->progress);
  first_error_write(request->out, request->log, error, 0);
  arena_free(&arena);
}

const LogRoute *log_route(const char *method) {
  static const LogRoute ROUTES[] = {
      {"ir/log", "Reading the log", handle_log},
      {"ir/passes", "Listing passes", handle_passes},
      {"ir/passDiff", "Comparing snapshots", handle_pass_diff},
      {"ir/history", "Following the instruction", handle_history},
      {"ir/firstError", "Verifying snapshots", handle_first_error},
  };
  EACH (route, ROUTES, COUNT_OF(ROUTES))
    if (strcmp(route->method, method) == 0)
      return route;
  return NULL;
}

void log_request_answer(const LogRoute *route, LogRequest *request) {
  const char *function = json_string_at(request->params, "function");
  const char *revision = json_string_at(request->params, "revision");
  request->function = function ? find_logged_function(request->log, function) : 0;
  if (!request->log->snapshots.count)
    fail(request, "this is not a pass log: no line starts a snapshot");
  else if (revision && strcmp(revision, request->revision) != 0)
    fail(request, "the log has changed since this was shown; open it again");
  else if (function && !request->function)
    fail(request, "the log shows no function of this name");
  else
    route->handle(request);
}
