#include "workspace/external.h"

#include "workspace/toolchain.h"

enum { KEPT_OUTPUT_BYTES = 16 * 1024 * 1024, QUOTED_BYTES = 300 };

static const char TARGET_OPTION[] = "--target-env";

struct ExternalRun {
  OsLoop *loop;
  const QuotationReader *reader; // may be NULL
  Strings command;
  char *found; // the path of the command's program, or NULL
  char *path;
  OsProgram *running;
  const char *program; // the name of the one that runs
  double seconds;
  ExternalDone *done; // NULL once cancelled
  void *context;
};

static void report(const ExternalRun *run, const OsProgramResult *result) {
  ExternalFindings findings = {0};
  external_read(result, run->path, run->reader, &findings);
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
  strings_free(&run->command);
  free(run->found);
  free(run->path);
  free(run);
}

static void start_verifier(ExternalRun *run, const char *file, Str input) {
  const char **arguments = xcalloc(run->command.count + 2, sizeof *arguments);
  memcpy(arguments, run->command.items, run->command.count * sizeof *arguments);
  run->program = run->command.items[0];
  arguments[0] = run->found ? run->found : run->program;
  arguments[run->command.count] = file;
  OsProgramCall call = {.arguments = arguments,
                        .input = input,
                        .output = OS_STREAM_DISCARD,
                        .most_bytes = KEPT_OUTPUT_BYTES,
                        .seconds = run->seconds};
  run->running = os_start_program(run->loop, &call, on_ended, run);
  free(arguments);
}

static void on_assembled(void *context, OsProgramResult *result) {
  ExternalRun *run = context;
  if (run->done && result->succeeded)
    start_verifier(run, "-", buffer_str(&result->output));
  else
    on_ended(run, result);
}

// The binary must be for the version that the verifier is asked about.
static const char *target_of(const Strings *command) {
  for (uint32_t i = 1; i + 1 < command->count; i++)
    if (strcmp(command->items[i], TARGET_OPTION) == 0)
      return command->items[i + 1];
  return NULL;
}

// The assembler that lies beside the verifier is of the same release, and so comes first.
static void start_assembler(ExternalRun *run, const char *toolchain) {
  run->program = run->reader->assembler;
  char *folder = path_parent(run->found);
  char *found = folder ? os_program_in(folder, run->program) : NULL;
  if (!found)
    found = toolchain_find(toolchain, run->program);
  const char *target = target_of(&run->command);
  const char *arguments[] = {found ? found : run->program,
                             "--preserve-numeric-ids",
                             "-o",
                             "-",
                             run->path,
                             target ? TARGET_OPTION : NULL,
                             target,
                             NULL};
  OsProgramCall call = {.arguments = arguments, .seconds = run->seconds};
  run->running = os_start_program(run->loop, &call, on_assembled, run);
  free(found);
  free(folder);
}

static bool needs_binary(const ExternalRun *run) {
  if (!run->found || !run->reader || !run->reader->binary_verifier)
    return false;
  Str name = str_of(path_name(run->found));
  if (str_ends_with(name, ".exe"))
    name.size -= strlen(".exe");
  return str_is(name, run->reader->binary_verifier);
}

ExternalRun *external_start(OsLoop *loop, const Settings *settings, const Strings *command,
                            const Language *language, const char *path, ExternalDone *done,
                            void *context) {
  ExternalRun *run = xmalloc(sizeof *run);
  *run = (ExternalRun){.loop = loop,
                       .reader = language->quotations,
                       .found = toolchain_find(settings->toolchain, command->items[0]),
                       .path = xstrdup(path),
                       .seconds = settings->verifier_seconds,
                       .done = done,
                       .context = context};
  vec_push(&run->command, xstrdup(command->items[0]));
  for (uint32_t i = 1; i < command->count; i++)
    vec_push(&run->command, xstrdup(command->items[i]));
  if (needs_binary(run))
    start_assembler(run, settings->toolchain);
  else
    start_verifier(run, run->path, STR(""));
  return run;
}

void external_cancel(ExternalRun *run) {
  run->done = NULL;
  os_stop_program(run->running);
}
