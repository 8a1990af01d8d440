// Finds the pass after which the verifier first objects.
#pragma once

#include "logs/log.h"

typedef struct {
  uint32_t snapshot; // NO_SNAPSHOT if there is no error
  uint64_t offset;   // of the line in the log
  const char *code, *message;
} FirstError;

// Verifies the snapshots that may show `function`, or all for 0, one at a time. The strings are in
// `arena`.
FirstError find_first_error(const PassLog *log, LogName function, const void *environment,
                            Arena *arena, Progress *progress);
