#include "features/snapshots.h"

#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

enum { TITLE_BYTES = 200 };

// Leaves out the end of the header's line, and blank lines behind it.
static Span from_first_line(const Text *text, Span span) {
  for (uint32_t at = span.start; at < span.end && (unsigned char)text_byte(text, at) <= ' '; at++)
    if (text_byte(text, at) == '\n' || text_byte(text, at) == '\r')
      span.start = at + 1;
  return span;
}

void find_snapshots(Analysis *analysis, Arena *arena, Snapshots *out) {
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    const Op *header = root->parent;
    if (!span_size(header->name))
      continue;
    Snapshot snapshot = {.root = root,
                         .title_span = op_place(header, header->name),
                         .body = from_first_line(analysis_text(analysis), region_place(root)),
                         .previous = NO_SNAPSHOT,
                         .verdict = {.kind = CHANGE_UNKNOWN}};
    snapshot.whole = (Span){op_place(header, header->span).start, snapshot.body.end};
    Buffer title = {0};
    excerpt_of(analysis_text(analysis), snapshot.title_span, TITLE_BYTES, &title);
    snapshot.title = keep_in_arena(arena, &title);
    if (*snapshot.title)
      vec_push(out, snapshot);
  }
}

static uint32_t end_of(const Excerpt *excerpt) {
  return (uint32_t)excerpt->offset + excerpt->size;
}

// What the text before a pass takes from the snapshot `previous`.
static Span part_in(const Text *text, const PassLog *log, const LogSnapshot *logged, Span body) {
  Span part = {body.end, body.start};
  Excerpts before = log_excerpts(log, logged->before);
  VEC_EACH (excerpt, &before) {
    if (excerpt->snapshot != logged->previous)
      continue;
    part.start = excerpt->offset < part.start ? (uint32_t)excerpt->offset : part.start;
    part.end = end_of(excerpt) > part.end ? end_of(excerpt) : part.end;
  }
  while (part.start < part.end && (unsigned char)text_byte(text, part.end - 1) <= ' ')
    part.end--;
  return logged->is_module || part.start >= part.end ? body : part;
}

void compare_snapshots(Analysis *analysis, Snapshots *snapshots) {
  if (!snapshots->count)
    return;
  PassLog log;
  log_read(&log, log_source_of_text(analysis_text(analysis)), NULL);
  // The index takes only a whole line for a header, and the syntax takes no other language's.
  Snapshot **listed = xcalloc(log.snapshots.count + 1, sizeof(Snapshot *));
  VEC_EACH (snapshot, snapshots) {
    uint32_t index = log_snapshot_at_offset(&log, snapshot->whole.start);
    if (index == NO_SNAPSHOT || listed[index])
      continue;
    const LogSnapshot *logged = &log.snapshots.items[index];
    listed[index] = snapshot;
    snapshot->verdict = logged->verdict;
    if (logged->previous == NO_SNAPSHOT || !listed[logged->previous])
      continue;
    snapshot->previous = (uint32_t)(listed[logged->previous] - snapshots->items);
    snapshot->previous_code =
        part_in(analysis_text(analysis), &log, logged, listed[logged->previous]->body);
  }
  free((void *)listed);
  log_free(&log);
}
