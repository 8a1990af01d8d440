// Follows one instruction through a log, back to where it came from and on to where it went.
#pragma once

#include "logs/listing.h"

typedef enum {
  EVENT_FIRST_SEEN, // the log shows nothing before it
  EVENT_INTRODUCED,
  EVENT_CHANGED,
  EVENT_MOVED,
  EVENT_REPLACED, // by another kind of instruction, which is followed from here on
  EVENT_KEPT,     // listed only if it is unsure
  EVENT_REMOVED,
  EVENT_LAST_SEEN,
} EventKind;

typedef struct {
  EventKind kind;
  uint32_t snapshot;
  LogName function;
  uint64_t offset;  // of the line after the pass, or before it if it was removed
  const char *text; // of that line
  bool is_sure;     // so are all the matches between it and the line that was asked about
  bool is_origin;   // of the instruction that was asked about
} Event;

typedef VEC(Event) Events;

// Fills `events` in the order of the log. `offset` is that of a line on `side` of the snapshot.
// There are none if that is no line of IR, or if the work is cancelled.
void trace_history(const PassLog *log, uint32_t snapshot, Side side, uint64_t offset, Arena *arena,
                   Progress *progress, Events *events);
// The offset of a line of the log, from 0, that lies in the snapshot with this index.
uint64_t log_line_offset(const PassLog *log, uint32_t index, uint32_t line);
uint32_t log_line_at(const PassLog *log, uint64_t offset);
