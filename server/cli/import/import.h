// The two forms of `ir-lsp dialect import`, and what they share. Each returns the exit code.
#pragma once

#include "cli/import/tablegen.h"
#include "cli/options.h"

typedef struct {
  Operands inputs;
  Strings include_folders, builds;
  const char *output, *amendments, *tblgen, *toolchain;
  bool facts_only, with_built_in;
} ImportArguments;

int import_files(const ImportArguments *arguments);
int import_project(const ImportArguments *arguments);

// The user's folders, then those that the files of the closure need. MLIR's headers are left to
// come last. The caller frees the list.
Strings include_folders_for(const Strings *given, const TdFileList *closure);

// The records that TableGen has printed so far. A zeroed one is empty.
typedef struct {
  ImportRequest request;
  VEC(Buffer) texts;
} Dumps;

// Takes `records`, which came from the files of `closure`.
void dumps_add(Dumps *dumps, Buffer *records, const TdFileList *closure);
// Makes the dialect file. The files of `set` that were not read may leave dialects open. If it
// returns false, `report` holds the cause.
bool dumps_convert(Dumps *dumps, const TdFiles *set, Buffer *file, Buffer *report);
void dumps_free(Dumps *dumps);
