// The text before a pass is made of excerpts of earlier snapshots. So once a line is matched across
// a pass, its offset says in which snapshot to go on.
#include "logs/history.h"

#include "logs/counterpart.h"
#include "logs/lines.h"
#include "logs/verdicts.h"

typedef struct {
  LogReader reader;
  Comparison comparison;
  Arena *arena;
  Progress *progress;
  Events *events;
  // Where the line is now.
  uint64_t offset;
  uint32_t snapshot;
  LogName function;
  Buffer text;
  bool is_sure;
} Tracer;

static const LogSnapshot *snapshot_at(const Tracer *tracer, uint32_t index) {
  return &tracer->reader.log->snapshots.items[index];
}

static bool holds(Excerpts excerpts, uint64_t offset) {
  VEC_EACH (excerpt, &excerpts)
    if (offset - excerpt->offset < excerpt->size)
      return true;
  return false;
}

static void add_event(Tracer *tracer, EventKind kind, uint32_t snapshot) {
  vec_push(tracer->events,
           (Event){kind, snapshot, tracer->function, tracer->offset,
                   arena_string(tracer->arena, buffer_str(&tracer->text)), tracer->is_sure, false});
}

static const Structure *side_of(const Tracer *tracer, Side side) {
  return side == SIDE_BEFORE ? &tracer->comparison.before : &tracer->comparison.after;
}

static Side opposite(Side side) {
  return side == SIDE_BEFORE ? SIDE_AFTER : SIDE_BEFORE;
}

static uint32_t row_at(const Structure *structure, uint64_t offset) {
  uint32_t line = listing_line_at(&structure->listing, offset);
  for (uint32_t row = 0; row < structure->rows.count; row++)
    if (structure->rows.items[row].line == line)
      return row;
  return NO_PARTNER;
}

static void go_to_row(Tracer *tracer, Side side, uint32_t row) {
  const Structure *structure = side_of(tracer, side);
  tracer->offset = structure->listing.lines.items[structure->rows.items[row].line].offset;
  tracer->snapshot = log_snapshot_at_offset(tracer->reader.log, tracer->offset);
  buffer_truncate(&tracer->text, 0);
  buffer_add(&tracer->text, str_trim(row_text(structure, row)));
}

// Compares as little of the snapshot as holds the line. Returns its row, or NO_PARTNER.
static uint32_t compare_around(Tracer *tracer, const LogSnapshot *snapshot, Side side) {
  const PassLog *log = tracer->reader.log;
  Slice before = snapshot->before;
  Slice after = snapshot->after;
  if (snapshot->function && !snapshot->is_module)
    tracer->function = snapshot->function;
  EACH (difference, log_differences(log, snapshot->differences), snapshot->differences.count) {
    Slice own = side == SIDE_BEFORE ? difference->before : difference->after;
    if (!holds(log_excerpts(log, own), tracer->offset))
      continue;
    before = difference->before;
    after = difference->after;
    tracer->function = difference->function;
  }
  compare_excerpts(&tracer->reader, snapshot, log_excerpts(log, before), log_excerpts(log, after),
                   &tracer->comparison);
  return row_at(side_of(tracer, side), tracer->offset);
}

// Most snapshots are a copy of the one before, which needs no reading.
static bool skip_copy(Tracer *tracer, const LogSnapshot *snapshot, Side side) {
  Excerpts before = log_excerpts(tracer->reader.log, snapshot->before);
  Excerpts after = log_excerpts(tracer->reader.log, snapshot->after);
  if (snapshot->differences.count || snapshot->verdict.kind != CHANGE_NONE || before.count != 1 ||
      after.count != 1 || before.items->size != after.items->size)
    return false;
  const Excerpt *from = side == SIDE_BEFORE ? before.items : after.items;
  const Excerpt *to = side == SIDE_BEFORE ? after.items : before.items;
  tracer->offset = tracer->offset - from->offset + to->offset;
  tracer->snapshot = to->snapshot;
  return true;
}

// Takes the line from `side` of a pass to the other. False if it has no counterpart there.
static bool cross(Tracer *tracer, uint32_t index, Side side) {
  static const EventKind KINDS[] = {[FATE_KEPT] = EVENT_KEPT,
                                    [FATE_MOVED] = EVENT_MOVED,
                                    [FATE_CHANGED] = EVENT_CHANGED,
                                    [FATE_REPLACED] = EVENT_REPLACED};
  const LogSnapshot *snapshot = snapshot_at(tracer, index);
  if (skip_copy(tracer, snapshot, side))
    return true;
  uint32_t row = compare_around(tracer, snapshot, side);
  if (row == NO_PARTNER)
    return false;
  go_to_row(tracer, side, row);
  Counterpart found = find_counterpart(&tracer->comparison, side, row);
  bool is_sure = found.is_sure && !snapshot->has_guessed_partner &&
                 (found.fate == FATE_KEPT || snapshot->suspect == NO_SNAPSHOT);
  bool is_listed = found.fate != FATE_KEPT || (tracer->is_sure && !is_sure);
  tracer->is_sure &= is_sure;
  if (found.fate == FATE_NONE) {
    add_event(tracer, side == SIDE_BEFORE ? EVENT_REMOVED : EVENT_INTRODUCED, index);
    return false;
  }
  if (side == SIDE_BEFORE)
    go_to_row(tracer, SIDE_AFTER, found.row);
  if (is_listed)
    add_event(tracer, KINDS[found.fate], index);
  go_to_row(tracer, opposite(side), found.row);
  return true;
}

// A diff holds its own text before the pass, and so points to no other snapshot. Looks for the line
// in the nearest one that has it, in the direction of `side`.
static bool find_beyond_diff(Tracer *tracer, Side side) {
  const PassLog *log = tracer->reader.log;
  const LogSnapshot *own = snapshot_at(tracer, tracer->snapshot);
  Comparison *comparison = &tracer->comparison;
  uint32_t step = side == SIDE_BEFORE ? UINT32_MAX : 1;
  for (uint32_t i = tracer->snapshot + step; i < log->snapshots.count; i += step) {
    const LogSnapshot *other = snapshot_at(tracer, i);
    if (!other->after.count || (!own->is_diff && !other->is_diff) ||
        (own->function && other->function && own->function != other->function))
      continue;
    if (!log_progress(tracer->progress, i, log->snapshots.count))
      return false;
    const LogSnapshot *earlier = side == SIDE_BEFORE ? other : own;
    const LogSnapshot *later = side == SIDE_BEFORE ? own : other;
    read_listing(&tracer->reader, log_excerpts(log, earlier->after),
                 (ListingOptions){SIDE_AFTER, 0}, &comparison->before.listing);
    read_listing(&tracer->reader, log_excerpts(log, later->after), (ListingOptions){SIDE_BEFORE, 0},
                 &comparison->after.listing);
    compare_listings(comparison, own->format);
    uint32_t row = row_at(side_of(tracer, opposite(side)), tracer->offset);
    if (row == NO_PARTNER)
      return false;
    Counterpart found = find_counterpart(comparison, opposite(side), row);
    if (found.fate != FATE_KEPT)
      continue;
    // A diff of several functions does not name them.
    tracer->is_sure &= found.is_sure && own->function == other->function;
    go_to_row(tracer, side, found.row);
    return true;
  }
  return false;
}

static bool proceeds(const Tracer *tracer) {
  return log_progress(tracer->progress, tracer->snapshot, tracer->reader.log->snapshots.count);
}

static void trace_back(Tracer *tracer, Side side) {
  for (; proceeds(tracer); side = SIDE_AFTER) {
    uint32_t index = tracer->snapshot;
    if (side == SIDE_AFTER && !cross(tracer, index, SIDE_AFTER))
      return;
    if (tracer->snapshot == index &&
        !(snapshot_at(tracer, index)->is_diff && find_beyond_diff(tracer, SIDE_BEFORE))) {
      add_event(tracer, EVENT_FIRST_SEEN, index);
      return;
    }
  }
}

static uint32_t next_to_compare(const Tracer *tracer) {
  const PassLog *log = tracer->reader.log;
  for (uint32_t i = tracer->snapshot + 1; i < log->snapshots.count; i++)
    if (holds(log_excerpts(log, snapshot_at(tracer, i)->before), tracer->offset))
      return i;
  return NO_SNAPSHOT;
}

static void trace_on(Tracer *tracer, Side side) {
  for (; proceeds(tracer); side = SIDE_AFTER) {
    uint32_t next = side == SIDE_BEFORE ? tracer->snapshot : next_to_compare(tracer);
    if (next == NO_SNAPSHOT && find_beyond_diff(tracer, SIDE_AFTER))
      next = tracer->snapshot;
    if (next == NO_SNAPSHOT) {
      add_event(tracer, EVENT_LAST_SEEN, tracer->snapshot);
      return;
    }
    if (!cross(tracer, next, SIDE_BEFORE))
      return;
  }
}

static bool start(Tracer *tracer, uint32_t snapshot, Side side, uint64_t offset) {
  tracer->offset = offset;
  tracer->is_sure = true;
  uint32_t row = compare_around(tracer, snapshot_at(tracer, snapshot), side);
  if (row != NO_PARTNER)
    go_to_row(tracer, side, row);
  return row != NO_PARTNER;
}

// The events go back in time.
static void mark_origin(Events *events) {
  VEC_EACH (event, events) {
    event->is_origin = event->kind == EVENT_REPLACED || event == &vec_last(events);
    if (event->is_origin)
      return;
  }
}

static void reverse(Events *events) {
  for (uint32_t i = 0; i < events->count / 2; i++) {
    Event event = events->items[i];
    events->items[i] = events->items[events->count - 1 - i];
    events->items[events->count - 1 - i] = event;
  }
}

void trace_history(const PassLog *log, uint32_t snapshot, Side side, uint64_t offset, Arena *arena,
                   Progress *progress, Events *events) {
  Tracer tracer = {.reader = {.log = log}, .arena = arena, .progress = progress, .events = events};
  bool is_diff = log->snapshots.items[snapshot].is_diff;
  if (is_diff && !start(&tracer, snapshot, side, offset))
    side = opposite(side);
  // A line from before a pass is a line after an earlier one, except in a diff.
  Side start_side = is_diff ? side : SIDE_AFTER;
  if (start(&tracer, snapshot, side, offset)) {
    trace_back(&tracer, start_side);
    mark_origin(events);
    reverse(events);
    start(&tracer, snapshot, side, offset);
    trace_on(&tracer, start_side);
  }
  if (progress && progress->cancelled)
    events->count = 0;
  log_reader_free(&tracer.reader);
  comparison_free(&tracer.comparison);
  buffer_free(&tracer.text);
}

static void read_snapshot(const PassLog *log, uint32_t index, Buffer *text) {
  uint64_t start = log->snapshots.items[index].offset;
  uint64_t end =
      index + 1 < log->snapshots.count ? log->snapshots.items[index + 1].offset : log->source.size;
  log_source_read(&log->source, start, (size_t)(end - start), text);
}

uint64_t log_line_offset(const PassLog *log, uint32_t index, uint32_t line) {
  const LogSnapshot *snapshot = &log->snapshots.items[index];
  Buffer text = {0};
  read_snapshot(log, index, &text);
  Str rest = buffer_str(&text);
  for (uint32_t at = snapshot->line; at < line && rest.size; at++)
    take_line(&rest);
  uint64_t offset = snapshot->offset + (text.size - rest.size);
  buffer_free(&text);
  return offset;
}

uint32_t log_line_at(const PassLog *log, uint64_t offset) {
  const LogSnapshot *snapshot = &log->snapshots.items[log_snapshot_at_offset(log, offset)];
  Buffer text = {0};
  log_source_read(&log->source, snapshot->offset, (size_t)(offset - snapshot->offset), &text);
  uint32_t line = snapshot->line;
  for (Str rest = buffer_str(&text); rest.size; line++)
    take_line(&rest);
  buffer_free(&text);
  return line;
}
