#include "base/os/programs.h"

#include "base/arena.h"
#include "base/os/paths.h"
#include "base/os/signals.h"
#include "base/vec.h"

#include <signal.h>
#include <uv.h>

enum {
  DEFAULT_MOST_BYTES = 1 << 30,
  READ_BYTES = 64 * 1024,
  STOP_POLL_MILLISECONDS = 20,
};

enum { INPUT_STREAM, OUTPUT_STREAM, ERROR_STREAM, STREAM_COUNT };

struct OsProgram {
  uv_process_t process;
  uv_pipe_t pipes[STREAM_COUNT];
  uv_timer_t deadline, stop_poll;
  uv_write_t write;
  int open_handles;
  bool running;
  void *job; // on Windows, what holds the program and all that it starts
  char *input;
  bool merge_errors;
  size_t most_bytes;
  const atomic_bool *stop;
  OsProgramResult result;
  OsProgramDone *done;
  void *context;
  char bytes[READ_BYTES];
};

#ifdef _WIN32

enum { SPAWN_FLAGS = UV_PROCESS_WINDOWS_HIDE };

static void form_group(OsProgram *program) {
  program->job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  SetInformationJobObject(program->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(program->job, program->process.process_handle);
}

static void end_group(void *context) {
  OsProgram *program = context;
  uv_process_kill(&program->process, SIGKILL);
  if (program->job)
    CloseHandle(program->job);
  program->job = NULL;
}

#else

// The program leads a process group, so that what a wrapper script started ends with it.
enum { SPAWN_FLAGS = UV_PROCESS_DETACHED };

static void form_group(OsProgram *program) {
  (void)program;
}

static void end_group(void *context) {
  uv_kill(-((OsProgram *)context)->process.pid, SIGKILL);
}

#endif

void os_program_result_free(OsProgramResult *result) {
  buffer_free(&result->output);
  buffer_free(&result->errors);
}

static void on_closed(uv_handle_t *handle) {
  OsProgram *program = handle->data;
  program->open_handles--;
  if (program->open_handles > 0)
    return;
  program->done(program->context, &program->result);
  os_program_result_free(&program->result);
  free(program->input);
  free(program);
}

static void track(OsProgram *program, void *handle) {
  ((uv_handle_t *)handle)->data = program;
  program->open_handles++;
}

static void close_handle(void *handle) {
  if (!uv_is_closing(handle))
    uv_close(handle, on_closed);
}

static void close_streams_and_timers(OsProgram *program) {
  for (int i = 0; i < STREAM_COUNT; i++)
    close_handle(&program->pipes[i]);
  close_handle(&program->deadline);
  close_handle(&program->stop_poll);
}

// Its last output may arrive after its exit.
static void close_if_over(OsProgram *program) {
  if (!program->running && uv_is_closing((uv_handle_t *)&program->pipes[OUTPUT_STREAM]) &&
      uv_is_closing((uv_handle_t *)&program->pipes[ERROR_STREAM]))
    close_streams_and_timers(program);
}

static void end_now(OsProgram *program) {
  os_hold_signals();
  if (program->running)
    end_group(program);
  os_release_signals();
  close_streams_and_timers(program);
}

void os_stop_program(OsProgram *program) {
  program->result.stopped = true;
  program->result.succeeded = false;
  end_now(program);
}

static void on_deadline(uv_timer_t *timer) {
  OsProgram *program = timer->data;
  program->result.timed_out = true;
  program->result.succeeded = false;
  end_now(program);
}

static void on_stop_poll(uv_timer_t *timer) {
  OsProgram *program = timer->data;
  if (atomic_load(program->stop))
    os_stop_program(program);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal) {
  OsProgram *program = process->data;
  os_hold_signals();
  end_group(program);
  signals_remove_cleanup(program);
  os_release_signals();
  OsProgramResult *result = &program->result;
  program->running = false;
  result->status = status;
  result->signal = signal;
  result->succeeded = status == 0 && signal == 0 && !result->stopped && !result->timed_out;
  close_handle(process);
  close_if_over(program);
}

static void lend_bytes(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
  (void)wanted;
  OsProgram *program = handle->data;
  *buffer = uv_buf_init(program->bytes, sizeof program->bytes);
}

static void on_output(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
  OsProgram *program = stream->data;
  if (size < 0) {
    close_handle(stream);
    close_if_over(program);
    return;
  }
  bool is_output = stream == (uv_stream_t *)&program->pipes[OUTPUT_STREAM];
  Buffer *kept =
      is_output || program->merge_errors ? &program->result.output : &program->result.errors;
  size_t room = program->most_bytes - kept->size;
  if ((size_t)size > room)
    program->result.truncated = true;
  buffer_add(kept, (Str){buffer->base, (size_t)size < room ? (size_t)size : room});
}

static void on_input_written(uv_write_t *write, int status) {
  (void)status; // a program need not read its input
  close_handle(write->handle);
}

static bool is_set_in(const char *const *variables, const char *name) {
  for (size_t size = strlen(name); *variables; variables++)
    if (strncmp(*variables, name, size) == 0 && (*variables)[size] == '=')
      return true;
  return false;
}

static char **environment_with(const char *const *added, Arena *arena) {
  uv_env_item_t *ours = NULL;
  int our_count = 0;
  uv_os_environ(&ours, &our_count);
  size_t count = 0;
  while (added[count])
    count++;
  char **variables = ARENA_NEW(arena, char *, count + (size_t)our_count + 1);
  memcpy(variables, added, count * sizeof *variables);
  for (int i = 0; i < our_count; i++)
    if (!is_set_in(added, ours[i].name))
      variables[count++] = arena_format(arena, "%s=%s", ours[i].name, ours[i].value);
  uv_os_free_environ(ours, our_count);
  return variables;
}

static uv_stdio_container_t connect_stream(OsProgram *program, int stream, OsStreamUse use) {
  if (use == OS_STREAM_DISCARD)
    return (uv_stdio_container_t){.flags = UV_IGNORE};
  if (use == OS_STREAM_SHOW)
    return (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = stream};
  int direction = stream == INPUT_STREAM ? UV_READABLE_PIPE : UV_WRITABLE_PIPE;
  return (uv_stdio_container_t){.flags = UV_CREATE_PIPE | direction,
                                .data.stream = (uv_stream_t *)&program->pipes[stream]};
}

// libuv's own search would take a program from the working directory.
static char *locate(const char *name) {
  if (path_name(name) != name)
    return xstrdup(name);
  char *path = NULL;
  for (const char *const *folder = os_path_folders(); *folder && !path; folder++)
    path = os_program_in(*folder, name);
  return path;
}

static int spawn(OsLoop *loop, OsProgram *program, const OsProgramCall *call) {
  char *path = locate(call->arguments[0]);
  if (!path)
    return UV_ENOENT;
  Arena arena = {0};
  uv_stdio_container_t streams[STREAM_COUNT] = {
      connect_stream(program, INPUT_STREAM, call->input.size ? OS_STREAM_KEEP : OS_STREAM_DISCARD),
      connect_stream(program, OUTPUT_STREAM, call->output),
      connect_stream(program, ERROR_STREAM, call->errors)};
  uv_process_options_t options = {
      .exit_cb = on_process_exit,
      .file = path,
      .args = (char **)call->arguments,
      .env = call->environment ? environment_with(call->environment, &arena) : NULL,
      .cwd = call->folder,
      .flags = SPAWN_FLAGS,
      .stdio_count = STREAM_COUNT,
      .stdio = streams};
  os_hold_signals();
  int error = uv_spawn(loop, &program->process, &options);
  track(program, &program->process);
  if (error) {
    close_handle(&program->process);
  } else {
    form_group(program);
    signals_add_cleanup(end_group, program);
  }
  os_release_signals();
  arena_free(&arena);
  free(path);
  return error;
}

static void feed_input(OsProgram *program, Str input) {
  uv_stream_t *pipe = (uv_stream_t *)&program->pipes[INPUT_STREAM];
  if (input.size == 0) {
    close_handle(pipe);
    return;
  }
  os_survive_broken_pipes();
  program->input = xstrndup(input.data, input.size);
  uv_buf_t buffer = uv_buf_init(program->input, (unsigned)input.size);
  if (uv_write(&program->write, pipe, &buffer, 1, on_input_written))
    close_handle(pipe);
}

static void read_stream(uv_pipe_t *pipe, OsStreamUse use) {
  if (use != OS_STREAM_KEEP || uv_read_start((uv_stream_t *)pipe, lend_bytes, on_output))
    close_handle(pipe);
}

OsProgram *os_start_program(OsLoop *loop, const OsProgramCall *call, OsProgramDone *done,
                            void *context) {
  OsProgram *program = xcalloc(1, sizeof *program);
  program->merge_errors = call->merge_errors;
  program->most_bytes = call->most_bytes ? call->most_bytes : DEFAULT_MOST_BYTES;
  program->stop = call->stop;
  program->done = done;
  program->context = context;
  for (int i = 0; i < STREAM_COUNT; i++) {
    uv_pipe_init(loop, &program->pipes[i], 0);
    track(program, &program->pipes[i]);
  }
  uv_timer_init(loop, &program->deadline);
  track(program, &program->deadline);
  uv_timer_init(loop, &program->stop_poll);
  track(program, &program->stop_poll);

  int error = spawn(loop, program, call);
  if (error) {
    program->result.not_started = uv_strerror(error);
    close_streams_and_timers(program);
    return program;
  }
  program->running = true;
  feed_input(program, call->input);
  read_stream(&program->pipes[OUTPUT_STREAM], call->output);
  read_stream(&program->pipes[ERROR_STREAM], call->errors);
  uv_update_time(loop);
  if (call->seconds > 0)
    uv_timer_start(&program->deadline, on_deadline, (uint64_t)(call->seconds * 1000), 0);
  if (call->stop)
    uv_timer_start(&program->stop_poll, on_stop_poll, 0, STOP_POLL_MILLISECONDS);
  return program;
}

static void take_result(void *context, OsProgramResult *result) {
  *(OsProgramResult *)context = *result;
  *result = (OsProgramResult){0};
}

OsProgramResult os_run_program(const OsProgramCall *call) {
  OsProgramResult result = {0};
  uv_loop_t loop;
  int error = uv_loop_init(&loop);
  if (error)
    return (OsProgramResult){.not_started = uv_strerror(error)};
  os_start_program(&loop, call, take_result, &result);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return result;
}
