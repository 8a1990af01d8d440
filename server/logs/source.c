#include "logs/source.h"

LogSource log_source_of_text(const Text *text) {
  return (LogSource){.text = text, .size = text_size(text)};
}

const char *log_source_open(LogSource *source, const char *path) {
  OsFileStatus status = os_file_status(path);
  *source = (LogSource){.size = status.size};
  // Opening a pipe would wait for its writer, and its bytes could not be read twice.
  if (status.kind == OS_FOLDER || status.kind == OS_SPECIAL)
    return "not a regular file";
  return os_open_file(path, &source->file);
}

void log_source_close(LogSource *source) {
  if (!source->text)
    os_close_file(source->file);
}

const char *log_source_read(const LogSource *source, uint64_t offset, size_t size, Buffer *out) {
  if (size > source->size - offset)
    size = (size_t)(source->size - offset);
  if (source->text) {
    text_copy(source->text, (Span){(uint32_t)offset, (uint32_t)(offset + size)}, out);
    return NULL;
  }
  size_t before = out->size;
  size_t read = 0;
  const char *problem = os_read_at(source->file, offset, buffer_extend(out, size), size, &read);
  buffer_truncate(out, before + read);
  return problem || read == size ? problem : "the file became shorter while it was read";
}
