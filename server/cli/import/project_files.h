// The files that the import of a project writes into its folder.
#pragma once

#include "cli/import/td_files.h"
#include "languages/dialects.h"

// The folder's `.ir-lsp.json`, or a new one. NULL, with a line in `problems`, if there is one that
// could not be written back whole.
cJSON *project_json_read(const char *folder, Buffer *problems);
// Adds the folders that earlier imports were given with -I, as absolute paths.
void project_json_include_folders(const cJSON *project, const char *folder, Strings *folders);

// Replaces the dialect file. Lists it and the amendments in `project`, which also gets the
// `include_folders`, and writes those two if need be. A failure adds a line to `problems`.
bool project_files_write(const char *folder, cJSON *project, const Strings *include_folders,
                         Str dialects, Buffer *problems);
