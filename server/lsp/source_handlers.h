// Requests about the source program that IR came from. docs/requests.md describes `ir/sourceMap`.
#pragma once

#include "features/source_files.h"
#include "lsp/request.h"

Handler handle_source_map;

// The caller frees it.
static inline SourceFiles request_source_files(const Request *request) {
  return (SourceFiles){
      .document_path = request->path, .prefixes = request->source_paths, .arena = request->arena};
}
