// File paths and their URIs.
#pragma once

#include "base/buffer.h"

// Appends the URI of an absolute path.
void uri_from_path(const char *path, Buffer *out);
// The path of a local `file:` URI, which the caller frees, or NULL for any other URI.
char *uri_to_path(const char *uri);
// An editor shows a snapshot as `ir-lsp-pass:` with the log's path and one more part. Such a
// document has the log's dialects and source files. Returns that path, or NULL for any other URI.
char *uri_to_log_path(const char *uri);
// The same string, which the caller frees, for all ways to spell a URI.
char *uri_key(const char *uri);
