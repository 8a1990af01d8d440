// Turns TableGen's records into a dialect file.
#pragma once

#include "base/buffer.h"

// See dialects_import. `prose` keeps summaries and descriptions.
bool import_dumps(const Str *dumps, uint32_t count, bool prose, bool with_built_in, Buffer *file,
                  Buffer *report);
