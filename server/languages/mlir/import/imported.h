// The dialects that an import has gathered so far.
#pragma once

#include "languages/dialect_import.h"
#include "languages/mlir/import/records.h"

enum { GAP_KINDS = 4 };

typedef struct {
  cJSON *json;
  unsigned complete, partial, gaps[GAP_KINDS]; // counts of operations
  const char *record;                          // the name of its `def`
  bool is_own;                                 // that stands in one of the user's files
  Map base_classes;                            // of its operations, by key_of
  const char *why_open;                        // NULL unless some operations are missing
} ImportedDialect;

typedef VEC(ImportedDialect) ImportedDialects;

// Whether the file defines operations of the dialect, as far as its words tell.
bool source_extends(const ImportSource *source, const ImportedDialect *dialect);

// Takes out of an operation, or out of the dialect, whatever a dialect file cannot hold.
void make_loadable(ImportedDialect *dialect, Arena *arena);
// Whether the text can be loaded. If not, the cause is added to `problem`.
bool is_loadable(Str text, Buffer *problem);
void write_dialect_file(const cJSON *json, Buffer *out);
void report_dialect(const ImportedDialect *dialect, bool briefly, Buffer *report);
