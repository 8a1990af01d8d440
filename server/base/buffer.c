#include "base/buffer.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

enum { READ_SIZE = 64 * 1024 };

static void set_capacity(Buffer *buffer, size_t capacity) {
  buffer->data = xrealloc(buffer->data, capacity);
  buffer->capacity = capacity;
}

void buffer_reserve(Buffer *buffer, size_t size) {
  if (buffer->size + size < buffer->capacity)
    return;
  set_capacity(buffer, buffer->size + size + 1);
  buffer->data[buffer->size] = '\0';
}

void buffer_grow(Buffer *buffer, size_t size) {
  size_t needed = buffer->size + size + 1;
  size_t doubled = buffer->capacity * 2 + 64;
  set_capacity(buffer, needed > doubled ? needed : doubled);
}

void buffer_add_string(Buffer *buffer, const char *string) {
  buffer_add(buffer, str_of(string));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  va_start(arguments, format);
  vsnprintf(buffer_extend(buffer, size), size + 1, format, arguments);
  va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size) {
  if (size < buffer->size) {
    buffer->size = size;
    buffer->data[size] = '\0';
  }
}

int buffer_read_stream(Buffer *buffer, FILE *file, size_t limit) {
  size_t start = buffer->size;
  size_t got = READ_SIZE;
  while (got == READ_SIZE && buffer->size - start <= limit) {
    got = fread(buffer_extend(buffer, READ_SIZE), 1, READ_SIZE, file);
    buffer_truncate(buffer, buffer->size - READ_SIZE + got);
  }
  int error = ferror(file) ? errno : 0;
  return buffer->size - start > limit ? EFBIG : error;
}

int buffer_read_file(Buffer *buffer, const char *path, size_t limit) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return errno;
  int error = buffer_read_stream(buffer, file, limit);
  fclose(file);
  return error;
}

char *buffer_take(Buffer *buffer) {
  char *string = buffer->data ? buffer->data : xstrdup("");
  *buffer = (Buffer){0};
  return string;
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
