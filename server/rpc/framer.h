// Cuts a stream of bytes into the bodies of LSP's messages. A zeroed framer is ready.
#pragma once

#include "base/buffer.h"

typedef enum {
  FRAME_INCOMPLETE,
  FRAME_COMPLETE,
  FRAME_BAD_HEADER,
  // The body is skipped. FRAME_SKIPPED follows at its end.
  FRAME_TOO_LONG,
  FRAME_NO_MEMORY,
  FRAME_SKIPPED,
} FrameStatus;

typedef struct {
  Buffer line, body;
  uint64_t missing; // bytes of the body
  bool has_header, has_length;
  enum { FRAMER_IN_HEADER, FRAMER_IN_BODY, FRAMER_SKIPPING } state;
} Framer;

// Takes bytes off `input`, up to the end of the next message or fault. A complete message is moved
// to `body`. Of a skipped one, `body` gets the start and the end, which tell what it was about.
// After a fault it goes on at the next Content-Length.
FrameStatus framer_read(Framer *framer, Str *input, Buffer *body);
void framer_free(Framer *framer);
