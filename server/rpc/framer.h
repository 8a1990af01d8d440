// Cuts a stream of bytes into the bodies of LSP's messages. A zeroed framer is ready.
#pragma once

#include "base/buffer.h"

typedef enum { FRAME_INCOMPLETE, FRAME_COMPLETE, FRAME_BAD_HEADER, FRAME_TOO_LONG } FrameStatus;

typedef struct {
  Buffer line, body;
  uint64_t missing; // bytes of the body
  bool has_header, has_length;
  enum { FRAMER_IN_HEADER, FRAMER_IN_BODY, FRAMER_SKIPPING } state;
} Framer;

// Takes bytes off `input`, up to the end of the next message or fault. A complete message is moved
// to `body`. After a fault it goes on at the next Content-Length.
FrameStatus framer_read(Framer *framer, Str *input, Buffer *body);
void framer_free(Framer *framer);
