// The index of a pass log: its snapshots, what each is to be compared with, and the verdicts. It
// holds no IR, only places in the log, so it is small beside the log. Once built it does not
// change, and any thread may read it.
#pragma once

#include "analysis/analysis.h"
#include "logs/header.h"
#include "logs/source.h"

#define NO_SNAPSHOT UINT32_MAX

// An index in PassLog.names. 0 is the empty name.
typedef uint32_t LogName;

// Whole lines of one snapshot.
typedef struct {
  uint64_t offset;
  uint32_t size;
  uint32_t snapshot;
  // Excerpts with the same one number their values alike. Only the blocks of a function that loop
  // passes have changed differ in it.
  uint32_t numbering;
  int16_t shift; // columns by which to move the lines, to fit where they are spliced in
  bool after_blank_line;
} Excerpt;

typedef struct {
  const Excerpt *items;
  uint32_t count;
} Excerpts;

// A stretch of one of the log's arrays.
typedef struct {
  uint32_t first, count;
} Slice;

// In the order of weight: a whole has the verdict of its weightiest part.
typedef enum { CHANGE_NONE, CHANGE_NUMBERS, CHANGE_UNKNOWN, CHANGE_CODE } ChangeKind;

typedef struct {
  ChangeKind kind;
  uint32_t added, removed; // lines, without those in which only numbers moved
} Verdict;

// A function, or other part of a snapshot, whose text is not byte for byte what it was.
typedef struct {
  Slice before, after; // of excerpts
  uint32_t snapshot;
  LogName function;
  Verdict verdict;
  // The lines are a part of a function. If its values have moved, then code has that is not shown.
  bool moved_values_are_code;
} Difference;

typedef struct {
  uint64_t offset; // of the header
  Slice before;    // excerpts: the state before the pass of all that the snapshot shows
  Slice after;     // excerpts: its own IR
  Slice differences;
  Verdict verdict;
  uint32_t line;     // of the header, from 0
  uint32_t aliases;  // an index in PassLog.alias_tables
  uint32_t previous; // the last one that shows the same function or module, or NO_SNAPSHOT
  // A pass before this one whose snapshot did not show all that it did, or NO_SNAPSHOT.
  uint32_t suspect;
  LogName pass;     // in the header
  LogName culprit;  // the pass that the change is due to, if that is known
  LogName scope;    // see Header
  LogName function; // if the pass ran on one function or a part of one
  uint8_t format;   // LogFormat
  uint8_t timing;   // Timing
  bool is_loop : 1, is_machine_code : 1, is_diff : 1, is_cut : 1; // see Layout
  bool is_module : 1;
  bool has_guessed_partner : 1; // several functions or modules have its name
} LogSnapshot;

// MLIR's alias definitions, before and after an operation. Table 0 is empty.
typedef struct {
  Slice excerpts;
  uint64_t hash;
} AliasTable;

typedef struct {
  const char *text;
  uint32_t first, last; // snapshots that show a function of this name, else NO_SNAPSHOT
} LogNameEntry;

typedef struct {
  LogSource source;
  VEC(LogSnapshot) snapshots;
  VEC(Excerpt) excerpts;
  VEC(Difference) differences;
  VEC(AliasTable) alias_tables;
  VEC(LogNameEntry) names;
  Map name_by_hash;
  Arena arena;
} PassLog;

// Reads the whole log. Returns NULL, or why it could not. Either way `log` takes `source`, and is
// to be freed. `progress` may be NULL.
const char *log_read(PassLog *log, LogSource source, Progress *progress);
void log_free(PassLog *log);

LogName log_intern(PassLog *log, Str text);
// 0 if the log has no such name.
LogName log_find_name(const PassLog *log, Str text);
// Adds to `slice`, which must be empty or end the log's excerpts.
void log_add_excerpt(PassLog *log, Slice *slice, Excerpt excerpt);
// The snapshot that holds this byte or line of the log, or NO_SNAPSHOT before the first.
uint32_t log_snapshot_at_offset(const PassLog *log, uint64_t offset);
uint32_t log_snapshot_at_line(const PassLog *log, uint32_t line);

static inline const char *log_name(const PassLog *log, LogName name) {
  return log->names.items[name].text;
}

static inline Excerpts log_excerpts(const PassLog *log, Slice slice) {
  return (Excerpts){slice.count ? &log->excerpts.items[slice.first] : NULL, slice.count};
}

static inline const Difference *log_differences(const PassLog *log, Slice slice) {
  return slice.count ? &log->differences.items[slice.first] : NULL;
}

static inline void verdict_add(Verdict *whole, Verdict part) {
  whole->kind = part.kind > whole->kind ? part.kind : whole->kind;
  whole->added += part.added;
  whole->removed += part.removed;
}

// Sets the progress to `done` of `total`. Returns false once the work is cancelled.
bool log_progress(Progress *progress, uint64_t done, uint64_t total);
