// Where a log's bytes are: in a file, which may be far larger than memory, or in a text.
#pragma once

#include "base/os.h"
#include "text/text.h"

typedef struct {
  const Text *text; // borrowed; NULL for a file
  OsFile file;
  uint64_t size;
} LogSource;

LogSource log_source_of_text(const Text *text);
// Returns NULL, or why the file cannot be read.
const char *log_source_open(LogSource *source, const char *path);
void log_source_close(LogSource *source);
// Appends up to `size` bytes. Returns NULL, or why there are fewer though the log goes on.
const char *log_source_read(const LogSource *source, uint64_t offset, size_t size, Buffer *out);
