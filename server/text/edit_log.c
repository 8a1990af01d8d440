#include "text/edit_log.h"

enum { MOST_REMEMBERED = 256 };

// Where the rest of `span` is after the edit. One that holds the edit grows with it.
static Span moved_by(Span span, Span replaced, uint32_t size) {
  uint32_t new_end = replaced.start + size;
  if (span.start >= replaced.end)
    span.start = span.start - replaced.end + new_end;
  else if (span.start >= replaced.start)
    span.start = new_end;
  if (span.end > replaced.end)
    span.end = span.end - replaced.end + new_end;
  else if (span.end > replaced.start)
    span.end = replaced.start;
  return span;
}

void edit_log_add(EditLog *log, Span replaced, uint32_t size) {
  uint32_t kept = 0;
  VEC_EACH (span, &log->written) {
    Span rest = moved_by(*span, replaced, size);
    if (rest.start < rest.end)
      log->written.items[kept++] = rest;
  }
  log->written.count = kept;
  if (size == 0)
    return;
  // Typing on is one edit.
  if (kept > 0 && vec_last(&log->written).end == replaced.start) {
    vec_last(&log->written).end += size;
    return;
  }
  if (kept == MOST_REMEMBERED)
    vec_splice(&log->written, 0, 1, 0);
  vec_push(&log->written, (Span){replaced.start, replaced.start + size});
}

uint32_t edit_log_recency(const EditLog *log, Span span) {
  for (uint32_t recency = log->written.count; recency > 0; recency--) {
    Span written = log->written.items[recency - 1];
    if (written.start < span.end && span.start < written.end)
      return recency;
  }
  return 0;
}

void edit_log_free(EditLog *log) {
  vec_free(&log->written);
}
