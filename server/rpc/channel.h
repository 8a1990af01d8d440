// Standard input and output on a libuv loop, be they pipes, sockets, terminals or files.
#pragma once

#include "base/buffer.h"

#include <uv.h>

typedef struct Channel Channel;

typedef struct {
  void (*received)(void *context, Str bytes);
  // While the other side leaves much of the output unread, no input is read either.
  void (*congested)(void *context, bool congested);
  void (*input_ended)(void *context);
  void (*output_failed)(void *context);
  void *context;
} ChannelEvents;

Channel *channel_open(uv_loop_t *loop, ChannelEvents events);
// Writes a header and `body`, which it takes.
void channel_send(Channel *channel, Buffer *body);
// Stops reading, and lets the loop end once the output is written or seems to have no reader.
void channel_close(Channel *channel);
// After the loop has ended.
void channel_free(Channel *channel);
