#include "workspace/external.h"

#include "workspace/toolchain.h"

enum { KEPT_OUTPUT_BYTES = 16 * 1024 * 1024, QUOTED_BYTES = 300 };

struct ExternalRun {
  OsProgram *running;
  char *program, *path;
  double seconds;
  ExternalDone *done; // NULL once cancelled
  void *context;
};

static void report(const ExternalRun *run, const OsProgramResult *result) {
  ExternalFindings findings = {0};
  external_read(buffer_str(&result->errors), run->path, &findings);
  Buffer problem = {0};
  if (result->not_started) {
    buffer_format(&problem, "cannot run %s: %s", run->program, result->not_started);
  } else if (result->timed_out) {
    buffer_format(&problem, "%s was stopped after %g s (verifier.timeoutSeconds)", run->program,
                  run->seconds);
  } else if (!result->succeeded && findings.count == 0) {
    Str quoted = str_trim(buffer_str(&result->errors));
    quoted.size = quoted.size < QUOTED_BYTES ? quoted.size : QUOTED_BYTES;
    buffer_format(&problem, "%s failed on %s%s%.*s", run->program, run->path,
                  quoted.size ? ": " : "", STR_ARG(quoted));
  }
  run->done(run->context, findings, problem.data);
  buffer_free(&problem);
}

static void on_ended(void *context, OsProgramResult *result) {
  ExternalRun *run = context;
  if (run->done)
    report(run, result);
  free(run->program);
  free(run->path);
  free(run);
}

ExternalRun *external_start(OsLoop *loop, const Settings *settings, const Strings *command,
                            const char *path, ExternalDone *done, void *context) {
  ExternalRun *run = xmalloc(sizeof *run);
  *run = (ExternalRun){.program = xstrdup(command->items[0]),
                       .path = xstrdup(path),
                       .seconds = settings->verifier_seconds,
                       .done = done,
                       .context = context};
  char *found = toolchain_find(settings->toolchain, run->program);
  const char **arguments = xcalloc(command->count + 2, sizeof *arguments);
  memcpy(arguments, command->items, command->count * sizeof *arguments);
  arguments[0] = found ? found : run->program;
  arguments[command->count] = run->path;
  OsProgramCall call = {.arguments = arguments,
                        .output = OS_STREAM_DISCARD,
                        .most_bytes = KEPT_OUTPUT_BYTES,
                        .seconds = run->seconds};
  run->running = os_start_program(loop, &call, on_ended, run);
  free(arguments);
  free(found);
  return run;
}

void external_cancel(ExternalRun *run) {
  run->done = NULL;
  os_stop_program(run->running);
}
