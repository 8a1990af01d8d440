// The language server: bytes in, messages out. It knows nothing of where they come from.
#pragma once

#include "rpc/peer.h"
#include "workspace/settings.h"

#include <uv.h>

typedef struct Server Server;

enum { DEFAULT_LARGE_BYTES = 128 * 1024 };

typedef struct {
  Peer peer;
  // Called with the peer's context when the server has stopped. May be NULL.
  void (*stopped)(void *context);
  const Settings *flags; // borrowed: the verifiers from the command line. May be NULL.
  // Work on more text than this goes to another thread. With SIZE_MAX, all answers are sent before
  // server_receive returns.
  size_t large_bytes;
  uint32_t segment_bytes;
} ServerOptions;

Server *server_new(uv_loop_t *loop, ServerOptions options);
// Any number of messages, or parts of them.
void server_receive(Server *server, Str bytes);
// While it is paused, queued work waits.
void server_pause(Server *server, bool paused);
// Stops once all requests are answered.
void server_finish(Server *server);
// Drops all work, so that the loop can end.
void server_stop(Server *server);
// After it has stopped and the loop has ended. Returns the exit code that LSP asks for.
int server_free(Server *server);
