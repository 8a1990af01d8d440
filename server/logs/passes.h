// A log as a list of passes, for all of it or for one function.
#pragma once

#include "logs/log.h"

typedef struct {
  uint32_t snapshot;
  Verdict verdict;
} PassRun;

// Whether the snapshot may show `function`, and then what happened to that alone. 0 stands for all.
bool pass_run_for(const PassLog *log, uint32_t snapshot, LogName function, PassRun *run);

// Those with no verdict count, so that no change is hidden.
static inline bool may_have_changed(Verdict verdict) {
  return verdict.kind >= CHANGE_UNKNOWN;
}

// The pass that the snapshot's change is due to, or else what its header says.
void write_pass_title(const PassLog *log, const LogSnapshot *snapshot, Buffer *out);
// Why the verdict is missing or is not to be trusted. Writes nothing if there is no such reason.
void write_pass_note(const PassLog *log, PassRun run, Buffer *out);
// "none", "numbers" or "code", or NULL for no verdict.
const char *change_name(ChangeKind kind);

typedef struct {
  LogName name;
  uint32_t changes; // passes that changed its code
} LoggedFunction;

typedef VEC(LoggedFunction) LoggedFunctions;

// In the order in which the log first names them.
void list_logged_functions(const PassLog *log, LoggedFunctions *out);
// Takes the name with or without `@`. 0 if the log shows no such function.
LogName find_logged_function(const PassLog *log, const char *name);
