// What to show for the name or operation under the cursor.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  Buffer markdown; // the caller's; empty if there is nothing to say
  Span span;       // what it is about; empty if that is an operation, and not its name
} Hover;

// `uri` and `path` are the document's, for links. Either may be NULL.
Hover hover_at(Analysis *analysis, uint32_t offset, const char *uri, const char *path);
