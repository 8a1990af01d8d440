#include "logs/verdicts.h"

#include "base/parallel.h"

typedef struct {
  LogReader reader;
  Comparison comparison;
  char padding[CACHE_LINE_BYTES];
} Worker;

typedef struct {
  PassLog *log;
  uint32_t first;
  const Progress *progress;
  Worker workers[PARALLEL_MOST_WORKERS];
} Settling;

// The snapshot's own aliases, unless some of the text before has none to translate.
static uint32_t common_aliases(const PassLog *log, const LogSnapshot *snapshot, Excerpts before) {
  VEC_EACH (excerpt, &before)
    if (!log->snapshots.items[excerpt->snapshot].aliases)
      return 0;
  return snapshot->aliases;
}

void compare_excerpts(LogReader *reader, const LogSnapshot *snapshot, Excerpts before,
                      Excerpts after, Comparison *comparison) {
  const PassLog *log = reader->log;
  uint32_t aliases = common_aliases(log, snapshot, before);
  read_listing(reader, before, (ListingOptions){SIDE_BEFORE, aliases}, &comparison->before.listing);
  read_listing(reader, after, (ListingOptions){SIDE_AFTER, aliases}, &comparison->after.listing);
  compare_listings(comparison, snapshot->format);
}

static void settle(void *context, size_t item, unsigned worker_index) {
  Settling *settling = context;
  if (settling->progress && settling->progress->cancelled)
    return;
  PassLog *log = settling->log;
  Worker *worker = &settling->workers[worker_index];
  Difference *difference = &log->differences.items[settling->first + item];
  const LogSnapshot *snapshot = &log->snapshots.items[difference->snapshot];
  worker->reader.log = log;
  compare_excerpts(&worker->reader, snapshot, log_excerpts(log, difference->before),
                   log_excerpts(log, difference->after), &worker->comparison);
  verdict_add(&difference->verdict, worker->comparison.verdict);
  if (difference->moved_values_are_code && worker->comparison.values_moved)
    difference->verdict.kind = CHANGE_CODE;
}

void settle_differences(PassLog *log, uint32_t first, const Progress *progress) {
  enum { DIFFERENCES_PER_THREAD = 32 };
  Settling *settling = xcalloc(1, sizeof *settling);
  settling->log = log;
  settling->first = first;
  settling->progress = progress;
  parallel_for(log->differences.count - first, DIFFERENCES_PER_THREAD, settle, settling);
  EACH (worker, settling->workers, PARALLEL_MOST_WORKERS) {
    log_reader_free(&worker->reader);
    comparison_free(&worker->comparison);
  }
  free(settling);
  for (uint32_t i = first; i < log->differences.count; i++) {
    const Difference *difference = &log->differences.items[i];
    verdict_add(&log->snapshots.items[difference->snapshot].verdict, difference->verdict);
  }
}
