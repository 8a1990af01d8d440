// The dialects that a registry holds beyond the built-in ones.
#pragma once

#include "base/vec.h"
#include "languages/mlir/registry/dialect_file.h"

struct Registry {
  VEC(DialectFile) files;
  VEC(char *) problems;
  uint32_t mlir_version; // 0 if the project does not say
  // Each is all that is known under its name: the files' dialects laid over the built-in one.
  VEC(Dialect *) dialects;
  VEC(Str) new_names; // of those that are not built in
  Arena arena;        // for merged dialects
};

// Lays a dialect of one of the registry's files over what it has of that name. Operations, types
// and attributes replace their namesakes, and the result is open if either is.
void registry_merge(Registry *registry, Dialect *dialect);
// Frees what merging has made.
void registry_free_merged(Registry *registry);
