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
// Lengthens the buffer by `size` bytes and returns them for the caller to fill.
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_add(Buffer *buffer, Str str);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_char(Buffer *buffer, char c);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_truncate(Buffer *buffer, size_t size);
// Appends a file's bytes. Returns 0 or an errno value; EFBIG if it is longer than `limit`.
int buffer_read_file(Buffer *buffer, const char *path, size_t limit);
int buffer_read_stream(Buffer *buffer, FILE *file, size_t limit);
// Hands the string to the caller, who frees it, and leaves the buffer empty.
char *buffer_take(Buffer *buffer);
void buffer_free(Buffer *buffer);

static inline Str buffer_str(const Buffer *buffer) {
  return (Str){buffer->data ? buffer->data : "", buffer->size};
}
