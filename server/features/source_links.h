// From operations to the source files that they came from.
#pragma once

#include "analysis/analysis.h"
#include "features/source_files.h"

typedef struct {
  Span span;
  const char *uri;
} SourceLink;

typedef VEC(SourceLink) SourceLinks;

// Those of the first LIMIT_LISTED locations whose file exists.
void find_source_links(Analysis *analysis, SourceFiles *files, SourceLinks *out);
