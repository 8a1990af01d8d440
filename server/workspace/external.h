// Runs a verifier of the user's on a saved file, and reads its errors.
#pragma once

#include "base/os.h"
#include "workspace/document.h"
#include "workspace/settings.h"

typedef struct {
  Position position; // in bytes
  Severity severity;
  char *message; // owned
  // For a message that has no line number, until external_place has given it a position.
  char *quoted;         // owned: the lines of IR that follow it, which may be none; or NULL
  uint32_t instruction; // the number that it gives its instruction, from 1; or 0
} ExternalFinding;

typedef VEC(ExternalFinding) ExternalFindings;

typedef struct ExternalRun ExternalRun;

// Takes `findings`. `problem` is NULL unless the program could not run, ran out of time, or failed
// without naming a place.
typedef void ExternalDone(void *context, ExternalFindings findings, const char *problem);

// Runs `command` with `path` as its last argument. The language's verifier of binaries is instead
// given the assembled file on its standard input. `done` is called later, on the loop.
ExternalRun *external_start(OsLoop *loop, const Settings *settings, const Strings *command,
                            const Language *language, const char *path, ExternalDone *done,
                            void *context);
// Only before `done` is called, which it then never is.
void external_cancel(ExternalRun *run);

// Appends the errors and warnings that a program places in the file at `path`, by a position or by
// quoting IR. `reader` may be NULL.
void external_read(const OsProgramResult *result, const char *path, const QuotationReader *reader,
                   ExternalFindings *findings);
// Gives a position to each finding that has none yet. `document` must be up to date.
void external_place(Document *document, ExternalFindings *findings);
void external_findings_free(ExternalFindings *findings);
