// From operations to the source files that they came from.
#pragma once

#include "analysis/analysis.h"

// The URI, in `arena`, of the place that a location names, or NULL if there is no such file. A
// relative path starts at the document, whose `document_path` is NULL unless it is a local file.
const char *source_uri(const SourceLocation *location, const char *document_path, Arena *arena);

typedef struct {
  Span span;
  const char *uri;
} SourceLink;

typedef VEC(SourceLink) SourceLinks;

// Those of the first LIMIT_LISTED locations whose file exists.
void find_source_links(Analysis *analysis, const char *document_path, Arena *arena,
                       SourceLinks *out);
