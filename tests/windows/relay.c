// Starts a program with pipes of its own system for input and output, as an editor does, and copies
// between those and our streams. Wine hands a program the pipes of Linux, which libuv cannot use.
// Usage: relay PROGRAM [ARGUMENT...]

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

enum { READ_END, WRITE_END, COPIED_BYTES = 64 * 1024 };

typedef struct {
  uv_file from, to;
} Route;

static void close_file(uv_file file) {
  uv_fs_t request;
  uv_fs_close(NULL, &request, file, NULL);
}

static int write_all(uv_file file, uv_buf_t rest) {
  while (rest.len > 0) {
    uv_fs_t request;
    int written = uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL);
    if (written < 0)
      return written;
    rest = uv_buf_init(rest.base + written, (unsigned)rest.len - (unsigned)written);
  }
  return 0;
}

static void copy(void *context) {
  const Route *route = context;
  char bytes[COPIED_BYTES];
  for (;;) {
    uv_fs_t request;
    uv_buf_t room = uv_buf_init(bytes, sizeof bytes);
    int size = uv_fs_read(NULL, &request, route->from, &room, 1, -1, NULL);
    if (size <= 0 || write_all(route->to, uv_buf_init(bytes, (unsigned)size)) < 0)
      break;
  }
  close_file(route->from);
  close_file(route->to);
}

static void on_exit_of(uv_process_t *process, int64_t status, int signal) {
  (void)signal;
  *(int *)process->data = (int)status;
  uv_close((uv_handle_t *)process, NULL);
}

static void require(int error) {
  if (error == 0)
    return;
  fprintf(stderr, "relay: %s\n", uv_strerror(error));
  exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  require(argc < 2 ? UV_EINVAL : 0);
  uv_file input[2];
  uv_file output[2];
  require(uv_pipe(input, 0, 0));
  require(uv_pipe(output, 0, 0));
  uv_stdio_container_t streams[] = {{UV_INHERIT_FD, .data.fd = input[READ_END]},
                                    {UV_INHERIT_FD, .data.fd = output[WRITE_END]},
                                    {UV_INHERIT_FD, .data.fd = 2}};
  uv_process_options_t options = {
      .exit_cb = on_exit_of, .file = argv[1], .args = argv + 1, .stdio_count = 3, .stdio = streams};
  int status = EXIT_FAILURE;
  uv_process_t process = {.data = &status};
  require(uv_spawn(uv_default_loop(), &process, &options));
  close_file(input[READ_END]);
  close_file(output[WRITE_END]);

  Route inward = {0, input[WRITE_END]};
  Route outward = {output[READ_END], 1};
  uv_thread_t feeder;
  require(uv_thread_create(&feeder, copy, &inward));
  copy(&outward);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  // The feeder may still wait for input.
  _Exit(status);
}
