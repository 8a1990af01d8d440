// The user's dialect files, as the `environment` of an analysis. A NULL environment holds just what
// is built in.
#pragma once

#include "base/buffer.h"

typedef struct Registry Dialects;

// Reads the files at once. One that cannot be read or is malformed is left out, with a problem; the
// others work. A dialect is laid over the built-in one of its name, and over those of earlier
// files.
Dialects *dialects_load(const char *const *paths, uint32_t count);
// No analysis may use it any longer. Takes NULL too.
void dialects_free(Dialects *dialects);

// Messages such as "toy.json: line 3: not valid JSON". They live as long as `dialects`.
uint32_t dialects_problem_count(const Dialects *dialects);
const char *dialects_problem(const Dialects *dialects, uint32_t index);

typedef struct {
  bool facts_only;    // leave out summaries and descriptions
  bool with_built_in; // keep the operations that are built in
} ImportOptions;

// Turns the outputs of `llvm-tblgen --dump-json` into one dialect file, and says in `report` how
// much was understood. If it returns false, `report` holds the cause.
bool dialects_import(const Str *dumps, uint32_t count, ImportOptions options, Buffer *file,
                     Buffer *report);
