// Runs a verifier of the user's on a saved file, and reads its errors.
#pragma once

#include "base/os.h"
#include "workspace/settings.h"

typedef struct {
  Position position; // in bytes
  Severity severity;
  char *message; // owned
} ExternalFinding;

typedef VEC(ExternalFinding) ExternalFindings;

typedef struct ExternalRun ExternalRun;

// Takes `findings`. `problem` is NULL unless the program could not run, ran out of time, or failed
// without naming a place.
typedef void ExternalDone(void *context, ExternalFindings findings, const char *problem);

// Runs `command` with `path` as its last argument. `done` is called later, on the loop.
ExternalRun *external_start(OsLoop *loop, const Settings *settings, const Strings *command,
                            const char *path, ExternalDone *done, void *context);
// Only before `done` is called, which it then never is.
void external_cancel(ExternalRun *run);

// Appends the errors and warnings that `output` places in the file at `path`.
void external_read(Str output, const char *path, ExternalFindings *findings);
void external_findings_free(ExternalFindings *findings);
