#include "rpc/framer.h"

#include "base/limits.h"
#include "base/memory.h"

#include <ctype.h>

enum { KEPT_LINE_BYTES = 1024, KEPT_END_BYTES = 16 * 1024, MOST_LENGTH_DIGITS = 18 };

enum { PROVEN_BYTES = 64 * 1024, MOST_RESERVED_BYTES = 256 * 1024 * 1024 };

static Str take(Str *input, uint64_t most) {
  Str taken = {input->data, most < input->size ? (size_t)most : input->size};
  *input = str_from(*input, taken.size);
  return taken;
}

// Only the end of a long line is kept, since that is where a header can follow stray bytes.
static void add_to_line(Buffer *line, Str bytes) {
  if (bytes.size > KEPT_LINE_BYTES)
    bytes = str_from(bytes, bytes.size - KEPT_LINE_BYTES);
  if (line->size > 2 * KEPT_LINE_BYTES) {
    memmove(line->data, line->data + line->size - KEPT_LINE_BYTES, KEPT_LINE_BYTES);
    buffer_truncate(line, KEPT_LINE_BYTES);
  }
  buffer_add(line, bytes);
}

static bool read_length(Str line, uint64_t *length) {
  size_t digits = 0;
  while (digits < line.size && isdigit((unsigned char)line.data[line.size - digits - 1]))
    digits++;
  Str name = STR("Content-Length:");
  Str before = {line.data, line.size - digits};
  before = str_trim(before);
  if (digits == 0 || digits > MOST_LENGTH_DIGITS || before.size < name.size ||
      !str_equal_ignoring_case(str_from(before, before.size - name.size), name))
    return false;
  *length = 0;
  for (size_t i = line.size - digits; i < line.size; i++)
    *length = *length * 10 + (uint64_t)(line.data[i] - '0');
  return true;
}

static FrameStatus end_header(Framer *framer) {
  bool stray = !framer->has_header;
  bool has_length = framer->has_length;
  framer->has_header = framer->has_length = false;
  if (!has_length)
    return stray ? FRAME_INCOMPLETE : FRAME_BAD_HEADER;
  bool too_long = framer->missing > LIMIT_MESSAGE_BYTES;
  framer->state = too_long ? FRAMER_SKIPPING : FRAMER_IN_BODY;
  return too_long ? FRAME_TOO_LONG : FRAME_INCOMPLETE;
}

static FrameStatus read_header_line(Framer *framer, Str *input) {
  const char *end = memchr(input->data, '\n', input->size);
  add_to_line(&framer->line, take(input, end ? (size_t)(end - input->data) + 1 : input->size));
  if (!end)
    return FRAME_INCOMPLETE;
  Str line = str_trim(buffer_str(&framer->line));
  bool blank = line.size == 0;
  if (read_length(line, &framer->missing))
    framer->has_length = true;
  buffer_truncate(&framer->line, 0);
  if (blank)
    return end_header(framer);
  framer->has_header = true;
  return FRAME_INCOMPLETE;
}

typedef struct {
  Framer *framer;
  Str bytes;
} Arrival;

static void add_to_body(void *context) {
  const Arrival *arrival = context;
  Framer *framer = arrival->framer;
  // Until much of it has come, the length in the header is only a claim.
  if (framer->body.size >= PROVEN_BYTES && framer->missing <= MOST_RESERVED_BYTES)
    buffer_reserve(&framer->body, framer->missing);
  buffer_add(&framer->body, arrival->bytes);
}

static void add_to_ends(Buffer *ends, Str bytes) {
  if (ends->size < KEPT_END_BYTES)
    buffer_add(ends, take(&bytes, KEPT_END_BYTES - ends->size));
  if (bytes.size > KEPT_END_BYTES)
    bytes = str_from(bytes, bytes.size - KEPT_END_BYTES);
  if (ends->size > 3 * KEPT_END_BYTES) {
    memmove(ends->data + KEPT_END_BYTES, ends->data + ends->size - KEPT_END_BYTES, KEPT_END_BYTES);
    buffer_truncate(ends, 2 * KEPT_END_BYTES);
  }
  buffer_add(ends, bytes);
}

static void skip_rest(Framer *framer) {
  Buffer ends = {0};
  add_to_ends(&ends, buffer_str(&framer->body));
  buffer_free(&framer->body);
  framer->body = ends;
  framer->state = FRAMER_SKIPPING;
}

static FrameStatus read_body(Framer *framer, Str *input, Buffer *body) {
  bool is_skipping = framer->state == FRAMER_SKIPPING;
  Str rest = *input;
  Arrival arrival = {framer, take(&rest, framer->missing)};
  if (is_skipping) {
    add_to_ends(&framer->body, arrival.bytes);
  } else if (!memory_try(add_to_body, &arrival)) {
    skip_rest(framer);
    return FRAME_NO_MEMORY;
  }
  *input = rest;
  framer->missing -= arrival.bytes.size;
  if (framer->missing > 0)
    return FRAME_INCOMPLETE;
  framer->state = FRAMER_IN_HEADER;
  *body = framer->body;
  framer->body = (Buffer){0};
  return is_skipping ? FRAME_SKIPPED : FRAME_COMPLETE;
}

FrameStatus framer_read(Framer *framer, Str *input, Buffer *body) {
  FrameStatus status = FRAME_INCOMPLETE;
  while (status == FRAME_INCOMPLETE && input->size > 0) {
    if (framer->state == FRAMER_IN_HEADER)
      status = read_header_line(framer, input);
    if (status == FRAME_INCOMPLETE && framer->state != FRAMER_IN_HEADER)
      status = read_body(framer, input, body);
  }
  return status;
}

void framer_free(Framer *framer) {
  buffer_free(&framer->line);
  buffer_free(&framer->body);
}
