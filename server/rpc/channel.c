#include "rpc/channel.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  STANDARD_INPUT = 0,
  STANDARD_OUTPUT = 1,
  READ_BYTES = 256 * 1024,
  CONGESTED_BYTES = 4 * 1024 * 1024,
  FLUSH_MILLISECONDS = 3000,
};

typedef struct {
  union {
    uv_handle_t handle;
    uv_stream_t stream;
    uv_pipe_t pipe;
    uv_tty_t tty;
  };
  bool is_stream; // a file cannot be polled, and is read or written directly
} End;

struct Channel {
  uv_loop_t *loop;
  ChannelEvents events;
  End input, output;
  uv_idle_t file_reader;
  uv_timer_t timer; // reports a failure, and then limits the wait for the last output
  size_t unwritten;
  bool congested, ended, closing;
  char bytes[READ_BYTES];
};

typedef struct {
  uv_write_t request;
  Channel *channel;
  char header[48];
  Buffer body;
} Write;

static void open_end(Channel *channel, End *end, int descriptor) {
  uv_handle_type type = uv_guess_handle(descriptor);
  if (type == UV_TTY) {
    end->is_stream = uv_tty_init(channel->loop, &end->tty, descriptor, 0) == 0;
  } else if (type == UV_NAMED_PIPE || type == UV_TCP) {
    end->is_stream = uv_pipe_init(channel->loop, &end->pipe, 0) == 0;
    int error = uv_pipe_open(&end->pipe, descriptor);
    if (error)
      fprintf(stderr, "ir-lsp: cannot use a standard stream: %s\n", uv_strerror(error));
  }
  end->handle.data = channel;
}

static void close_end(End *end) {
  if (end->is_stream && !uv_is_closing(&end->handle))
    uv_close(&end->handle, NULL);
}

static void update_reading(Channel *channel);

static void deliver(Channel *channel, ssize_t size) {
  if (size > 0) {
    channel->events.received(channel->events.context, (Str){channel->bytes, (size_t)size});
    return;
  }
  channel->ended = true;
  update_reading(channel);
  channel->events.input_ended(channel->events.context);
}

static void lend_bytes(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
  (void)wanted;
  *buffer = uv_buf_init(((Channel *)handle->data)->bytes, READ_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
  (void)buffer;
  if (size != 0)
    deliver(stream->data, size);
}

static void read_file(uv_idle_t *idle) {
  Channel *channel = idle->data;
  uv_fs_t request;
  uv_buf_t buffer = uv_buf_init(channel->bytes, READ_BYTES);
  int size = uv_fs_read(NULL, &request, STANDARD_INPUT, &buffer, 1, -1, NULL);
  uv_fs_req_cleanup(&request);
  deliver(channel, size);
}

static void update_reading(Channel *channel) {
  bool wanted = !channel->congested && !channel->ended;
  if (channel->closing)
    return;
  bool is_stream = channel->input.is_stream;
  if (!wanted && is_stream)
    uv_read_stop(&channel->input.stream);
  else if (!wanted)
    uv_idle_stop(&channel->file_reader);
  // If a stream cannot be read, then reading it as a file fails too, and reports the end.
  else if (!is_stream || uv_read_start(&channel->input.stream, lend_bytes, on_read) != 0)
    uv_idle_start(&channel->file_reader, read_file);
}

Channel *channel_open(uv_loop_t *loop, ChannelEvents events) {
  Channel *channel = xcalloc(1, sizeof *channel);
  channel->loop = loop;
  channel->events = events;
  uv_idle_init(loop, &channel->file_reader);
  uv_timer_init(loop, &channel->timer);
  channel->file_reader.data = channel->timer.data = channel;
  open_end(channel, &channel->input, STANDARD_INPUT);
  open_end(channel, &channel->output, STANDARD_OUTPUT);
  update_reading(channel);
  return channel;
}

static void close_output(uv_timer_t *timer) {
  Channel *channel = timer->data;
  close_end(&channel->output);
  if (!uv_is_closing((uv_handle_t *)timer))
    uv_close((uv_handle_t *)timer, NULL);
}

static void set_unwritten(Channel *channel, size_t unwritten) {
  channel->unwritten = unwritten;
  if (channel->closing && unwritten == 0)
    close_output(&channel->timer);
  if (channel->closing || channel->congested == (unwritten > CONGESTED_BYTES))
    return;
  channel->congested = !channel->congested;
  update_reading(channel);
  channel->events.congested(channel->events.context, channel->congested);
}

static void report_failure(uv_timer_t *timer) {
  Channel *channel = timer->data;
  channel->events.output_failed(channel->events.context);
}

// The report waits for the loop, since the sender may be in the middle of anything.
static void note_status(Channel *channel, int status) {
  if (status < 0 && !channel->closing)
    uv_timer_start(&channel->timer, report_failure, 0, 0);
}

static size_t write_cost(const Write *pending) {
  return sizeof *pending + pending->body.capacity;
}

static void write_free(Write *pending) {
  buffer_free(&pending->body);
  free(pending);
}

static void on_written(uv_write_t *request, int status) {
  Write *written = (Write *)request;
  Channel *channel = written->channel;
  size_t unwritten = channel->unwritten - write_cost(written);
  write_free(written);
  note_status(channel, status);
  set_unwritten(channel, unwritten);
}

static int write_file(const Write *pending) {
  fputs(pending->header, stdout);
  fwrite(pending->body.data, 1, pending->body.size, stdout);
  return fflush(stdout) == 0 && !ferror(stdout) ? 0 : UV_EIO;
}

static int write_stream(Write *pending) {
  uv_buf_t parts[] = {{.base = pending->header, .len = strlen(pending->header)},
                      {.base = pending->body.data, .len = pending->body.size}};
  return uv_write(&pending->request, &pending->channel->output.stream, parts, 2, on_written);
}

void channel_send(Channel *channel, Buffer *body) {
  if (channel->closing) {
    buffer_free(body);
    return;
  }
  Write *pending = xmalloc(sizeof *pending);
  pending->channel = channel;
  pending->body = *body;
  snprintf(pending->header, sizeof pending->header, "Content-Length: %zu\r\n\r\n", body->size);
  *body = (Buffer){0};
  int status = channel->output.is_stream ? write_stream(pending) : write_file(pending);
  note_status(channel, status);
  if (channel->output.is_stream && status == 0)
    set_unwritten(channel, channel->unwritten + write_cost(pending));
  else
    write_free(pending);
}

void channel_close(Channel *channel) {
  if (channel->closing)
    return;
  channel->closing = true;
  close_end(&channel->input);
  uv_close((uv_handle_t *)&channel->file_reader, NULL);
  uv_timer_start(&channel->timer, close_output, channel->unwritten ? FLUSH_MILLISECONDS : 0, 0);
}

void channel_free(Channel *channel) {
  free(channel);
}
