// Changes to dialect files that stand in a file of their own, and so outlast an import. They are
// made in the JSON, before it is loaded. docs/dialect-files.md describes them.
#pragma once

#include "base/buffer.h"

#include <cjson/cJSON.h>

// Whether the JSON is that of a file of amendments, rather than of dialects.
bool is_amendments(const cJSON *json);

// Changes the dialect files, of which any but the last may be NULL. What none of them has is added
// to the last; `with_built_in` allows a copy of a built-in operation. A change that cannot be made
// adds a line to `problems`.
void amendments_apply(const cJSON *amendments, cJSON **files, uint32_t count, bool with_built_in,
                      Buffer *problems);

// The item of a list that is this string, or NULL.
cJSON *json_find_string(const cJSON *list, const char *text);
