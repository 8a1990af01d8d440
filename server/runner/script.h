// Writes RUN lines as a script for bash, with lit's usual substitutions and the user's tools.
#pragma once

#include "lit/test.h"

#ifdef _WIN32
#define PATH_LIST_SEPARATOR ";"
#else
#define PATH_LIST_SEPARATOR ":"
#endif

typedef enum {
  SCRIPT_CHECKS,  // run as it is, and keep what each FileCheck reads
  SCRIPT_OUTPUT,  // only keep that
  SCRIPT_RECHECK, // only FileCheck, on what was kept
} ScriptMode;

typedef struct {
  const LitTest *test;
  ScriptMode mode;
  const char *file, *folder; // %s and %S
  const char *scratch;       // holds %t and the outputs
  const char *toolchain;     // may be NULL
  const char *build;         // whose tools come first; may be NULL
  Arena *arena;
} ScriptOptions;

// `wanted` marks the RUN lines to run. Lines before them that may prepare something are run too.
// Returns NULL, or what is missing.
const char *script_write(const ScriptOptions *options, const bool *wanted, Buffer *out);
// The file that keeps what a call of FileCheck reads.
const char *script_output_path(const ScriptOptions *options, const FileCheckCall *call);
// The path of a tool in `arena`, or NULL.
const char *script_find_tool(const ScriptOptions *options, const char *name);
const char *script_missing_tool(const ScriptOptions *options, const char *name);
