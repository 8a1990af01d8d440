// The files of dialects/built-in, which cmake/EmbedDialects.cmake compiles in.
#pragma once

#include "languages/mlir/registry/dialect_file.h"

#include <stdatomic.h>

typedef struct {
  Str name, text;
  _Atomic(const Dialect *) loaded;
  DialectFile file;
} BuiltInDialect;

extern BuiltInDialect built_in_dialects[];
extern const uint32_t built_in_dialect_count;

// Loads it when it is first asked for. NULL if there is none of that name.
const Dialect *built_in_dialect(Str name);
