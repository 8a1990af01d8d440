// A dialect file in memory. docs/dialect-files.md describes its format.
#pragma once

#include "base/buffer.h"
#include "languages/mlir/registry/registry.h"

struct cJSON;

// Version 2 only adds to version 1, so both are read alike.
enum { DIALECT_FILE_VERSION = 2 };

typedef struct {
  DialectInfo info;
  Map ops; // by OpInfo.key, with its lowest bit set
} Dialect;

// A zeroed one is empty.
typedef struct {
  TermPool pool;
  const char *folder; // where the relative paths in it start; may be NULL
  int64_t modified;   // as in OsFileStatus
  const Str *sources; // the TableGen files of a whole project
  uint32_t source_count;
  Dialect *dialects;
  uint32_t count;
} DialectFile;

// If the text is malformed, the file stays empty and the cause is added to `problem`.
bool dialect_file_read(DialectFile *file, Str text, Buffer *problem);
bool dialect_file_load(DialectFile *file, const struct cJSON *json, Buffer *problem);
void dialect_file_free(DialectFile *file);

// Parses JSON, or returns NULL after adding the line of the fault to `problem`.
struct cJSON *json_read(Str text, Buffer *problem);
