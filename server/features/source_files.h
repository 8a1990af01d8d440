// Finds the source files that locations name, on this machine.
#pragma once

#include "workspace/settings.h"

typedef struct {
  const char *document_path; // where relative paths start; NULL unless it is a local file
  const Strings *prefixes;   // see Settings.source_paths; may be NULL
  Arena *arena;
  Map known; // so that the disk is asked once for each file
} SourceFiles;

typedef struct {
  const char *path;            // where it was looked for
  const char *uri, *real_path; // NULL if there is no such file
} SourceFile;

// The location must have a file.
const SourceFile *source_file_of(SourceFiles *files, const SourceLocation *location);
// The URI of the very place, or NULL if there is no such file.
const char *source_uri(SourceFiles *files, const SourceLocation *location);
void source_files_free(SourceFiles *files);
