// Compiles a declarative assembly format.
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "languages/mlir/registry/registry.h"

// The FORMAT_SEQUENCE for `text`, with the names of `op`. `macros` has the text of each custom
// directive that the dialect describes, by the hash of its name. The result points into all those
// texts. Returns NULL after adding the cause to `error`.
const FormatElement *format_compile(Arena *arena, Str text, const OpInfo *op, const Map *macros,
                                    Buffer *error);

// The macro for a directive that several projects define, or NULL.
const char *common_directive(Str name);
