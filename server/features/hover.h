// What to show for the name or operation under the cursor.
#pragma once

#include "analysis/analysis.h"
#include "features/source_files.h"

typedef struct {
  Buffer markdown; // the caller's; empty if there is nothing to say
  Span span;       // what it is about; empty if that is an operation, and not its name
} Hover;

// `uri` is the document's, for links to its lines, or NULL for none.
Hover hover_at(Analysis *analysis, uint32_t offset, const char *uri, SourceFiles *sources);
