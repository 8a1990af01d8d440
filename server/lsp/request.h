// What a request's handler is given. handlers.h is where handlers are registered.
#pragma once

#include "analysis/cancellation.h"
#include "lsp/client_capabilities.h"
#include "rpc/errors.h"
#include "rpc/json.h"
#include "workspace/document.h"
#include "workspace/settings.h"

typedef struct {
  const cJSON *params;
  Arena *arena; // freed once the answer is written
  const ClientCapabilities *client;
  Encoding encoding;
  InlayHintSettings inlay_hints;
  bool line_links;
  const Strings *source_paths;
  TextWalk *walk; // for request_position

  // Analysed, with exactly the edits that were sent before the request.
  Document *document;
  const char *uri;  // as the client spells it
  const char *path; // NULL unless the document is a local file
  int version;
  uint32_t offset; // of the position, or the start of `span`
  Span span;       // of the range; empty at a position; else the whole document

  RpcError error; // 0 unless request_fail was called
  const char *error_message;
} Request;

// Returns the result, which the caller frees; NULL is answered as null. It may run on any thread.
typedef cJSON *Handler(Request *request);

// Makes the answer an error. Returns NULL, for the handler to return.
cJSON *request_fail(Request *request, RpcError error, const char *format, ...) PRINTF_LIKE(3);

// A handler asks this in each loop over a long list. What it returns afterwards is dropped.
static inline bool request_is_cancelled(const Request *request) {
  return analysis_is_cancelled(request->document->analysis);
}

// Read an LSP Position or Range. If `json` is none, they fail the request and return false.
bool request_read_offset(Request *request, const cJSON *json, uint32_t *offset);
bool request_read_span(Request *request, const cJSON *json, Span *span);

Position request_position(const Request *request, uint32_t offset);
// An LSP Position, Range, and Location in the request's document. They cannot be read back.
cJSON *position_json(const Request *request, uint32_t offset);
cJSON *range_json(const Request *request, Span span);
cJSON *location_json(const Request *request, Span span);
// An LSP MarkupContent.
cJSON *markup_json(const char *kind, const char *value);
