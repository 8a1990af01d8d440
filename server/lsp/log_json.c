#include "lsp/log_json.h"

#include "logs/history.h"

void member_write(Buffer *out, const char *name, const char *text) {
  buffer_format(out, ",\"%s\":", name);
  if (text && *text)
    json_write_string(out, str_of(text));
  else
    buffer_add_string(out, "null");
}

void pass_run_write(Buffer *out, const PassLog *log, PassRun run, uint32_t base) {
  const LogSnapshot *snapshot = &log->snapshots.items[run.snapshot];
  buffer_format(out, "{\"snapshot\":%u,\"line\":%u", run.snapshot + base, snapshot->line + base);
  Buffer text = {0};
  write_pass_title(log, snapshot, &text);
  member_write(out, "pass", text.data);
  member_write(out, "scope", log_name(log, snapshot->scope));
  member_write(out, "function", log_name(log, snapshot->function));
  member_write(out, "change", change_name(run.verdict.kind));
  buffer_format(out, ",\"added\":%u,\"removed\":%u", run.verdict.added, run.verdict.removed);
  buffer_truncate(&text, 0);
  write_pass_note(log, run, &text);
  member_write(out, "note", text.data);
  buffer_add_char(out, '}');
  buffer_free(&text);
}

void first_error_write(Buffer *out, const PassLog *log, FirstError error, uint32_t base) {
  if (error.snapshot == NO_SNAPSHOT) {
    buffer_add_string(out, "null");
    return;
  }
  buffer_add_string(out, "{\"pass\":");
  PassRun run = {error.snapshot, log->snapshots.items[error.snapshot].verdict};
  pass_run_write(out, log, run, base);
  buffer_format(out, ",\"line\":%u", log_line_at(log, error.offset) + base);
  member_write(out, "code", error.code);
  member_write(out, "message", error.message);
  buffer_add_char(out, '}');
}
