// The dialects that a registry holds beyond the built-in ones.
#pragma once

#include "base/vec.h"
#include "languages/mlir/registry/dialect_file.h"

struct Registry {
  VEC(DialectFile) files;
  VEC(const Dialect *) dialects;
  VEC(char *) problems;
};
