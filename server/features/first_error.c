#include "features/first_error.h"

#include "logs/passes.h"
#include "logs/view.h"
#include "workspace/document.h"

// An unchanged snapshot was verified already, unless it shows more than the last one did.
static bool needs_verifying(const PassLog *log, const LogSnapshot *snapshot) {
  if (!snapshot->after.count || snapshot->is_cut || snapshot->is_diff || snapshot->is_machine_code)
    return false;
  Excerpts before = log_excerpts(log, snapshot->before);
  return snapshot->verdict.kind != CHANGE_NONE || (snapshot->is_module && before.count > 1);
}

static void verify_snapshot(LogReader *reader, uint32_t index, const void *environment,
                            Arena *arena, FirstError *found) {
  Buffer text = {0};
  Listing listing = {0};
  write_snapshot(reader, index, &text, &listing);
  const Language *language = log_format_language(reader->log->snapshots.items[index].format);
  Document *document =
      document_new(language, buffer_str(&text), environment, DEFAULT_SEGMENT_BYTES);
  document_update(document, NULL);
  VEC_EACH (diagnostic, &document->diagnostics) {
    if (diagnostic->severity != SEVERITY_ERROR)
      continue;
    uint32_t line = text_line_of(document->text, diagnostic->span.start) - VIEW_HEADER_LINES;
    *found = (FirstError){index, listing.lines.items[line < listing.lines.count ? line : 0].offset,
                          diagnostic->kind->code, arena_string(arena, str_of(diagnostic->message))};
    break;
  }
  document_free(document);
  listing_free(&listing);
  buffer_free(&text);
}

FirstError find_first_error(const PassLog *log, LogName function, const void *environment,
                            Arena *arena, Progress *progress) {
  FirstError found = {.snapshot = NO_SNAPSHOT};
  LogReader reader = {.log = log};
  uint32_t count = log->snapshots.count;
  for (uint32_t i = 0;
       i < count && found.snapshot == NO_SNAPSHOT && log_progress(progress, i, count); i++) {
    PassRun run;
    if (pass_run_for(log, i, function, &run) && needs_verifying(log, &log->snapshots.items[i]))
      verify_snapshot(&reader, i, environment, arena, &found);
  }
  log_reader_free(&reader);
  return found;
}
