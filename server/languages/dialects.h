// The user's dialect files, as the `environment` of an analysis. A NULL environment holds just what
// is built in.
#pragma once

#include <stdint.h>

// What the import of a project writes into its folder.
#define IMPORT_FOLDER ".ir-lsp"
#define IMPORTED_FILE IMPORT_FOLDER "/imported.json"
#define AMENDMENTS_FILE IMPORT_FOLDER "/amendments.json"

typedef struct Registry Dialects;

// Reads the files at once. One that cannot be read or is malformed is left out, with a problem; the
// others work. A dialect is laid over the built-in one of its name, and over those of earlier
// files.
// A file of amendments changes those before it. `mlir_version` is that of the documents, or 0.
Dialects *dialects_load(const char *const *paths, uint32_t count, uint32_t mlir_version);
// No analysis may use it any longer. Takes NULL too.
void dialects_free(Dialects *dialects);

// Messages such as "toy.json: line 3: not valid JSON". They live as long as `dialects`.
uint32_t dialects_problem_count(const Dialects *dialects);
const char *dialects_problem(const Dialects *dialects, uint32_t index);

// A TableGen file that is newer than the import of a whole project, or NULL. It looks at the disk.
const char *dialects_changed_source(const Dialects *dialects);
