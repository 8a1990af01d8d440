#include "workspace/external.h"

#include <signal.h>

enum { KEPT_OUTPUT_BYTES = 16 * 1024 * 1024, QUOTED_BYTES = 300, HANDLE_COUNT = 3 };

struct ExternalRun {
  uv_process_t process;
  uv_pipe_t errors;
  uv_timer_t deadline;
  int open_handles;
  bool running, failed;
  char *program, *path;
  double seconds;
  Buffer output, problem;
  ExternalDone *done; // NULL once cancelled
  void *context;
  char bytes[16 * 1024];
};

static void report(ExternalRun *run) {
  ExternalFindings findings = {0};
  external_read(buffer_str(&run->output), run->path, &findings);
  if (run->failed && findings.count == 0 && run->problem.size == 0) {
    Str quoted = str_trim(buffer_str(&run->output));
    quoted.size = quoted.size < QUOTED_BYTES ? quoted.size : QUOTED_BYTES;
    buffer_format(&run->problem, "%s failed on %s%s%.*s", run->program, run->path,
                  quoted.size ? ": " : "", STR_ARG(quoted));
  }
  run->done(run->context, findings, run->problem.data);
}

static void on_closed(uv_handle_t *handle) {
  ExternalRun *run = handle->data;
  if (--run->open_handles > 0)
    return;
  if (run->done)
    report(run);
  buffer_free(&run->output);
  buffer_free(&run->problem);
  free(run->program);
  free(run->path);
  free(run);
}

static void close_handle(void *handle) {
  if (!uv_is_closing(handle))
    uv_close(handle, on_closed);
}

static void close_deadline_if_over(ExternalRun *run) {
  if (!run->running && uv_is_closing((uv_handle_t *)&run->errors))
    close_handle(&run->deadline);
}

// The program leads a process group, so that what a wrapper script started ends with it.
static void stop(ExternalRun *run) {
  if (run->running)
    uv_kill(-run->process.pid, SIGKILL);
  close_handle(&run->errors);
  close_handle(&run->deadline);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal) {
  ExternalRun *run = process->data;
  uv_kill(-process->pid, SIGKILL);
  run->running = false;
  run->failed = status != 0 || signal != 0;
  close_handle(process);
  close_deadline_if_over(run);
}

static void on_deadline(uv_timer_t *deadline) {
  ExternalRun *run = deadline->data;
  buffer_format(&run->problem, "%s was stopped after %g s (verifier.timeoutSeconds)", run->program,
                run->seconds);
  stop(run);
}

static void lend_bytes(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
  (void)wanted;
  ExternalRun *run = handle->data;
  *buffer = uv_buf_init(run->bytes, sizeof run->bytes);
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
  ExternalRun *run = stream->data;
  if (size < 0) {
    close_handle(stream);
    close_deadline_if_over(run);
  } else if (run->output.size < KEPT_OUTPUT_BYTES) {
    buffer_add(&run->output, (Str){buffer->base, (size_t)size});
  }
}

static int spawn(uv_loop_t *loop, ExternalRun *run, const Strings *command) {
  char **arguments = xcalloc(command->count + 2, sizeof *arguments);
  memcpy(arguments, command->items, command->count * sizeof *arguments);
  arguments[command->count] = run->path;
  uv_stdio_container_t streams[] = {
      {.flags = UV_IGNORE},
      {.flags = UV_IGNORE},
      {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&run->errors}};
  uv_process_options_t options = {.exit_cb = on_process_exit,
                                  .file = run->program,
                                  .args = arguments,
                                  .flags = UV_PROCESS_DETACHED,
                                  .stdio_count = COUNT_OF(streams),
                                  .stdio = streams};
  int error = uv_spawn(loop, &run->process, &options);
  free(arguments);
  return error;
}

ExternalRun *external_start(uv_loop_t *loop, const Strings *command, const char *path,
                            double seconds, ExternalDone *done, void *context) {
  ExternalRun *run = xcalloc(1, sizeof *run);
  run->program = xstrdup(command->items[0]);
  run->path = xstrdup(path);
  run->seconds = seconds;
  run->done = done;
  run->context = context;
  run->open_handles = HANDLE_COUNT;
  uv_pipe_init(loop, &run->errors, 0);
  uv_timer_init(loop, &run->deadline);
  int error = spawn(loop, run, command);
  run->process.data = run->errors.data = run->deadline.data = run;
  if (error) {
    buffer_format(&run->problem, "cannot run %s: %s", run->program, uv_strerror(error));
    close_handle(&run->process);
    stop(run);
    return run;
  }
  run->running = true;
  uv_read_start((uv_stream_t *)&run->errors, lend_bytes, on_output);
  uv_timer_start(&run->deadline, on_deadline, (uint64_t)(seconds * 1000), 0);
  return run;
}

void external_cancel(ExternalRun *run) {
  run->done = NULL;
  stop(run);
}
