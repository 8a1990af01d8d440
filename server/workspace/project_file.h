// The content of a `.ir-lsp.json`: see docs/settings.md.
#pragma once

#include "verify/policy.h"
#include "workspace/settings.h"

#define PROJECT_FILE ".ir-lsp.json"

// A zeroed one is empty.
typedef struct {
  char *folder;
  Strings dialects;
  Strings excluded;      // patterns of paths
  uint32_t mlir_version; // the major one, or 0 if it is not stated
  Policy policy;
} ProjectFile;

// The JSON object in the file, which the caller deletes; or NULL, with a line in `problems`.
cJSON *project_file_parse(const char *path, Buffer *problems);
// Each mistake adds a line to `problems`, and the rest still counts.
void project_file_read(ProjectFile *file, const char *path, Buffer *problems);
void project_file_free(ProjectFile *file);

// The policy for the document at the absolute `path`, which may be NULL.
const Policy *project_file_policy(const ProjectFile *file, const char *path);
