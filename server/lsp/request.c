#include "lsp/request.h"

#include "lsp/positions.h"

cJSON *request_fail(Request *request, RpcError error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  request->error = error;
  request->error_message = arena_vformat(request->arena, format, arguments);
  va_end(arguments);
  return NULL;
}

bool request_read_offset(Request *request, const cJSON *json, uint32_t *offset) {
  Position position;
  if (!position_read(json, &position)) {
    request_fail(request, RPC_INVALID_PARAMS, "expected a position with a line and a character");
    return false;
  }
  *offset = text_offset(request->document->text, position, request->encoding);
  return true;
}

bool request_read_span(Request *request, const cJSON *json, Span *span) {
  if (!request_read_offset(request, json_at(json, "start"), &span->start) ||
      !request_read_offset(request, json_at(json, "end"), &span->end))
    return false;
  if (span->start > span->end)
    *span = (Span){span->end, span->start};
  return true;
}

Position request_position(const Request *request, uint32_t offset) {
  return text_walk_to(request->document->text, request->walk, offset, request->encoding);
}

cJSON *position_json(const Request *request, uint32_t offset) {
  Buffer out = {0};
  position_write(&out, request_position(request, offset));
  return json_take_raw(&out);
}

cJSON *range_json(const Request *request, Span span) {
  Buffer out = {0};
  Position start = request_position(request, span.start);
  positions_write(&out, start, request_position(request, span.end));
  return json_take_raw(&out);
}

cJSON *location_json(const Request *request, Span span) {
  cJSON *location = cJSON_CreateObject();
  cJSON_AddStringToObject(location, "uri", request->uri);
  cJSON_AddItemToObject(location, "range", range_json(request, span));
  return location;
}

cJSON *markup_json(const char *kind, const char *value) {
  cJSON *markup = cJSON_CreateObject();
  cJSON_AddStringToObject(markup, "kind", kind);
  cJSON_AddStringToObject(markup, "value", value);
  return markup;
}
