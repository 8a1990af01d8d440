#include "logs/log.h"

#include "base/hash.h"

void log_free(PassLog *log) {
  log_source_close(&log->source);
  vec_free(&log->snapshots);
  vec_free(&log->excerpts);
  vec_free(&log->differences);
  vec_free(&log->alias_tables);
  vec_free(&log->names);
  map_free(&log->name_by_hash);
  arena_free(&log->arena);
}

LogName log_intern(PassLog *log, Str text) {
  if (!text.size)
    return 0;
  MapSlot *slot = map_insert(&log->name_by_hash, hash_str(text) | 1);
  if (!slot->number) {
    slot->number = log->names.count;
    vec_push(&log->names,
             (LogNameEntry){arena_string(&log->arena, text), NO_SNAPSHOT, NO_SNAPSHOT});
  }
  return (LogName)slot->number;
}

LogName log_find_name(const PassLog *log, Str text) {
  const MapSlot *slot = map_find(&log->name_by_hash, hash_str(text) | 1);
  return slot ? (LogName)slot->number : 0;
}

static bool continues(const Excerpt *first, const Excerpt *second) {
  return first->offset + first->size == second->offset && first->snapshot == second->snapshot &&
         first->numbering == second->numbering && first->shift == second->shift &&
         !second->after_blank_line;
}

void log_add_excerpt(PassLog *log, Slice *slice, Excerpt excerpt) {
  if (slice->count && continues(&vec_last(&log->excerpts), &excerpt)) {
    vec_last(&log->excerpts).size += excerpt.size;
    return;
  }
  if (!slice->count)
    slice->first = log->excerpts.count;
  slice->count++;
  vec_push(&log->excerpts, excerpt);
}

static uint32_t last_snapshot_before(const PassLog *log, uint64_t offset, uint32_t line) {
  uint32_t low = 0;
  for (uint32_t high = log->snapshots.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    const LogSnapshot *snapshot = &log->snapshots.items[middle];
    if (snapshot->offset <= offset && snapshot->line <= line)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? low - 1 : NO_SNAPSHOT;
}

uint32_t log_snapshot_at_offset(const PassLog *log, uint64_t offset) {
  return last_snapshot_before(log, offset, UINT32_MAX);
}

uint32_t log_snapshot_at_line(const PassLog *log, uint32_t line) {
  return last_snapshot_before(log, UINT64_MAX, line);
}

bool log_progress(Progress *progress, uint64_t done, uint64_t total) {
  enum { STEPS = 1000 };
  if (!progress)
    return true;
  progress->total = STEPS;
  progress->done = total ? (unsigned)(done * STEPS / total) : 0;
  return !progress->cancelled;
}
