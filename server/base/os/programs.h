// Runs other programs, without a shell. What a program has started ends with it, and all of them
// end with this process.
#pragma once

#include "base/buffer.h"

#include <stdatomic.h>

// The path of the program `name` in `folder`, which the caller frees, or NULL.
char *os_program_in(const char *folder, const char *name);

// The absolute folders of PATH, up to a NULL. Relative ones are left out, since they would let the
// working directory supply a program.
const char *const *os_path_folders(void);

typedef enum { OS_STREAM_KEEP, OS_STREAM_DISCARD, OS_STREAM_SHOW } OsStreamUse;

// Nothing of it is needed once the program has started, but for `stop`.
typedef struct {
  const char *const *arguments;   // up to a NULL; the first is a path, or a name to find in PATH
  const char *folder;             // its working directory, or NULL for ours
  const char *const *environment; // NAME=VALUE up to a NULL, in addition to ours; may be NULL
  Str input;
  OsStreamUse output, errors; // OS_STREAM_SHOW hands it our own stream
  bool merge_errors;          // kept errors go to `output`, as they arrive
  size_t most_bytes;          // kept of each stream; 0 for 1 GiB
  double seconds;             // after which it is ended; 0 for never
  const atomic_bool *stop;    // it is ended soon after another thread sets this; may be NULL
} OsProgramCall;

typedef struct {
  const char *not_started; // the cause, or NULL
  bool succeeded;          // it exited by itself, with 0
  bool timed_out, stopped, truncated;
  int64_t status;
  int signal; // that ended it, or 0
  Buffer output, errors;
} OsProgramResult;

void os_program_result_free(OsProgramResult *result);

// Waits for the program. Not for the thread of the server's loop.
OsProgramResult os_run_program(const OsProgramCall *call);

typedef struct uv_loop_s OsLoop;
typedef struct OsProgram OsProgram;

// It may take the buffers of `result`.
typedef void OsProgramDone(void *context, OsProgramResult *result);

// On the thread of `loop`. `done` is called there once, later, also if the program did not start.
OsProgram *os_start_program(OsLoop *loop, const OsProgramCall *call, OsProgramDone *done,
                            void *context);
// Ends it now. Only before `done`, which is still called.
void os_stop_program(OsProgram *program);
