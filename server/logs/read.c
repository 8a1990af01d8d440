// Reads a log from start to end, with one snapshot in memory at a time.
#include "base/limits.h"
#include "logs/lines.h"
#include "logs/pairing.h"
#include "logs/verdicts.h"

// Differences are compared in batches, while the system still has their text cached.
enum { CHUNK_BYTES = 256 * 1024, BATCH_BYTES = 32 * 1024 * 1024 };

typedef struct {
  PassLog *log;
  Pairing pairing;
  Layout layout;
  Buffer window;          // starts at the header of the open snapshot, if there is one
  uint64_t window_offset; // in the log
  size_t scanned;         // of the window
  size_t header;          // in the window, or STR_NOT_FOUND before the first
  uint32_t header_line, line;
  LogFormat first_format;
} Reading;

static void finish_snapshot(Reading *reading, size_t end) {
  PassLog *log = reading->log;
  Str body = {buffer_str(&reading->window).data + reading->header, end - reading->header};
  Header header;
  read_header(take_line(&body), &header);
  read_layout(&header, body, &reading->layout);
  const Layout *layout = &reading->layout;
  LogSnapshot snapshot = {.offset = reading->window_offset + reading->header,
                          .line = reading->header_line,
                          .previous = NO_SNAPSHOT,
                          .suspect = NO_SNAPSHOT,
                          .pass = log_intern(log, header.pass),
                          .scope = log_intern(log, header.scope),
                          .function = log_intern(log, header.function),
                          .format = (uint8_t)header.format,
                          .timing = (uint8_t)header.timing,
                          .is_loop = layout->is_loop,
                          .is_machine_code = layout->is_machine_code,
                          .is_diff = layout->is_diff,
                          .is_cut = layout->is_cut};
  vec_push(&log->snapshots, snapshot);
  pair_snapshot(&reading->pairing, &(Shown){.header = &header,
                                            .layout = layout,
                                            .body = body,
                                            .offset = reading->window_offset +
                                                      (size_t)(body.data - reading->window.data),
                                            .index = log->snapshots.count - 1});
}

// One log may go from MLIR on to LLVM IR, but in neither is a heading in capitals a header.
static bool starts_snapshot(Reading *reading, Str line) {
  Header header;
  if (!read_header(line, &header))
    return false;
  if (reading->header == STR_NOT_FOUND)
    reading->first_format = header.format;
  return header.format != LOG_SLANG || reading->first_format == LOG_SLANG;
}

static void scan_lines(Reading *reading, bool at_end) {
  Str window = buffer_str(&reading->window);
  while (reading->scanned < window.size) {
    Str rest = str_from(window, reading->scanned);
    const char *end = memchr(rest.data, '\n', rest.size);
    if (!end && !at_end)
      return;
    Str line = {rest.data, end ? (size_t)(end - rest.data) : rest.size};
    if (rest.data[0] != ' ' && starts_snapshot(reading, line)) {
      if (reading->header != STR_NOT_FOUND)
        finish_snapshot(reading, reading->scanned);
      reading->header = reading->scanned;
      reading->header_line = reading->line;
    }
    reading->scanned += line.size + (end != NULL);
    reading->line++;
  }
}

static void drop_finished_text(Reading *reading) {
  size_t dropped = reading->header == STR_NOT_FOUND ? reading->scanned : reading->header;
  if (!dropped)
    return;
  memmove(reading->window.data, reading->window.data + dropped, reading->window.size - dropped);
  buffer_truncate(&reading->window, reading->window.size - dropped);
  reading->window_offset += dropped;
  reading->scanned -= dropped;
  if (reading->header != STR_NOT_FOUND)
    reading->header = 0;
}

static const char *read_chunk(Reading *reading) {
  const LogSource *source = &reading->log->source;
  drop_finished_text(reading);
  if (reading->window.size > LIMIT_DOCUMENT_BYTES)
    return "a snapshot or line is larger than the limit of 1 GiB";
  if (reading->log->snapshots.count > LIMIT_LOG_SNAPSHOTS)
    return "there are more snapshots than the limit of 20,000,000";
  // An unfinished line is scanned again, so a long one is read in ever larger steps.
  size_t size = CHUNK_BYTES + (reading->window.size - reading->scanned);
  const char *problem = log_source_read(source, reading->window_offset + reading->window.size, size,
                                        &reading->window);
  bool at_end = reading->window_offset + reading->window.size == source->size;
  scan_lines(reading, at_end);
  if (at_end && reading->header != STR_NOT_FOUND)
    finish_snapshot(reading, reading->window.size);
  return problem;
}

// "No change" against a partner that may be the wrong one is no verdict.
static void withdraw_doubtful_verdicts(PassLog *log) {
  VEC_EACH (snapshot, &log->snapshots) {
    if (snapshot->has_guessed_partner && snapshot->verdict.kind < CHANGE_UNKNOWN)
      snapshot->verdict.kind = CHANGE_UNKNOWN;
    if (snapshot->verdict.kind != CHANGE_CODE)
      snapshot->suspect = NO_SNAPSHOT;
  }
}

const char *log_read(PassLog *log, LogSource source, Progress *progress) {
  *log = (PassLog){.source = source};
  vec_push(&log->names, (LogNameEntry){"", NO_SNAPSHOT, NO_SNAPSHOT});
  vec_push(&log->alias_tables, (AliasTable){0});
  Reading reading = {.log = log, .pairing = pairing_start(log), .header = STR_NOT_FOUND};
  const char *problem = NULL;
  uint32_t settled = 0;
  uint64_t settled_offset = 0;
  for (uint64_t offset = 0; !problem && offset < source.size;) {
    problem = read_chunk(&reading);
    offset = reading.window_offset + reading.window.size;
    if (offset == source.size || offset - settled_offset > BATCH_BYTES) {
      settle_differences(log, settled, progress);
      settled = log->differences.count;
      settled_offset = offset;
    }
    if (!log_progress(progress, offset, source.size))
      problem = "reading was cancelled";
  }
  withdraw_doubtful_verdicts(log);
  units_free(&reading.pairing.units);
  vec_free(&reading.layout.parts);
  buffer_free(&reading.window);
  return problem;
}
