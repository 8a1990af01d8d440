// A growable string, NUL-terminated once anything was added. A zeroed buffer is empty.
#pragma once

#include "base/memory.h"
#include "base/str.h"

#include <stdio.h>

typedef struct {
  char *data;
  size_t size, capacity;
} Buffer;

// Makes room for `size` more bytes at once.
void buffer_reserve(Buffer *buffer, size_t size);
// Makes room for `size` more bytes, and for more to come.
void buffer_grow(Buffer *buffer, size_t size);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_truncate(Buffer *buffer, size_t size);
// Appends a file's bytes. Returns 0 or an errno value; EFBIG if it is longer than `limit`.
int buffer_read_file(Buffer *buffer, const char *path, size_t limit);
int buffer_read_stream(Buffer *buffer, FILE *file, size_t limit);
// Hands the string to the caller, who frees it, and leaves the buffer empty.
char *buffer_take(Buffer *buffer);
void buffer_free(Buffer *buffer);

// Lengthens the buffer by `size` bytes and returns them for the caller to fill.
static inline char *buffer_extend(Buffer *buffer, size_t size) {
  if (buffer->size + size >= buffer->capacity)
    buffer_grow(buffer, size);
  char *added = buffer->data + buffer->size;
  buffer->size += size;
  added[size] = '\0';
  return added;
}

static inline void buffer_add(Buffer *buffer, Str str) {
  char *added = buffer_extend(buffer, str.size);
  if (str.size)
    memcpy(added, str.data, str.size);
}

static inline void buffer_add_char(Buffer *buffer, char c) {
  *buffer_extend(buffer, 1) = c;
}

static inline Str buffer_str(const Buffer *buffer) {
  return (Str){buffer->data ? buffer->data : "", buffer->size};
}
