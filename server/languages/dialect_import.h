// Turns the output of `llvm-tblgen --dump-json` into a dialect file.
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

// A TableGen file.
typedef struct {
  const char *name; // its path, as the dialect file is to give it
  Str text;
} ImportSource;

typedef VEC(const ImportSource *) ImportSources;

typedef struct {
  Str records;
  ImportSources sources; // the user's files that went into it, as far as they are known
} ImportDump;

typedef struct {
  VEC(ImportDump) dumps;
  // Files that went into no dump. A dialect that one of them adds operations to stays open.
  ImportSources unread;
  Str amendments;     // a file of them to apply to the result; may be empty
  bool facts_only;    // leave out summaries, descriptions and sources
  bool with_built_in; // keep the operations that are built in
  bool whole_project; // list the sources, keep dialects that have only types, and report briefly
} ImportRequest;

// Says in `report` how much was understood. If it returns false, `report` holds the cause.
bool dialects_import(const ImportRequest *request, Buffer *file, Buffer *report);
