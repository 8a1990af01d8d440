// Compiles a declarative assembly format.
#pragma once

#include "base/buffer.h"
#include "languages/mlir/registry/registry.h"

// The FORMAT_SEQUENCE for `text`, into which it points, with the names of `op`. Returns NULL after
// adding the cause to `error`.
const FormatElement *format_compile(Arena *arena, Str text, const OpInfo *op, Buffer *error);
