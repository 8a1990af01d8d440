// What a project's folder holds: its TableGen files, its builds, and its own copy of MLIR.
#pragma once

#include "cli/import/td_files.h"

typedef struct {
  TdFiles files;
  Strings programs; // each llvm-tblgen of its builds
  Strings headers;  // the folders with mlir/IR/OpBase.td that it has, or that its builds use
  Strings builds;
} Survey;

// `folder` is absolute. `builds` are more build folders than those that are found. A file that
// cannot be read adds a line to `problems`.
void survey_project(Survey *survey, const char *folder, const Strings *builds, Buffer *problems);
void survey_free(Survey *survey);

bool holds_mlir_headers(const char *folder);
