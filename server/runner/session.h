// The programs and the files of one TestJob.
#pragma once

#include "runner/job.h"
#include "runner/script.h"
#include "runner/suite.h"

typedef struct {
  TestJob *job;
  const LitTest *test;
  const char *name; // of the test's file
  TestSuite suite;
  bool is_saved;
  ScriptOptions script;
  uint64_t deadline; // by os_clock
  Buffer log;        // of the last program
} TestSession;

typedef enum {
  PROGRAM_PASSED,
  PROGRAM_FAILED,
  PROGRAM_ABORTED, // it did not start or did not end, and the job's message says why
} ProgramOutcome;

// Returns false, with the job's message set, if it cannot prepare the scratch folder.
bool session_start(TestSession *session, TestJob *job);
void session_free(TestSession *session);

ProgramOutcome session_run_program(TestSession *session, const char *const *arguments);
// `wanted` marks RUN lines, as for script_write.
ProgramOutcome session_run_script(TestSession *session, ScriptMode mode, const bool *wanted);
// In the job's arena: all of them unmarked, for the caller to mark.
bool *session_new_marks(TestSession *session);
// What a call of FileCheck has read in the last script, in the job's arena.
Str session_output_of(TestSession *session, const FileCheckCall *call);

// Writes a file into the scratch folder. Returns its path, or NULL with the job's message set.
const char *session_write(TestSession *session, const char *name, Str content);
void session_say(TestSession *session, const char *format, ...) PRINTF_LIKE(2);
