#include "lsp/source_handlers.h"

#include "features/source_map.h"
#include "workspace/uri.h"

static cJSON *match_json(const Request *request, const SourceMatch *match) {
  cJSON *json = cJSON_CreateObject();
  cJSON_AddItemToObject(json, "range", range_json(request, match->span));
  cJSON_AddStringToObject(json, "path", match->file->path);
  cJSON_AddItemToObject(
      json, "uri", match->file->uri ? cJSON_CreateString(match->file->uri) : cJSON_CreateNull());
  cJSON_AddNumberToObject(json, "line", match->line - 1);
  cJSON_AddNumberToObject(json, "column", match->column ? match->column - 1 : 0);
  cJSON_AddNumberToObject(json, "depth", match->depth);
  return json;
}

static void match_source(Request *request, const cJSON *source, SourceFiles *files,
                         SourceMatches *out) {
  const char *uri = json_string_at(source, "uri");
  uint32_t line;
  if (!uri || !json_unsigned_at(source, "line", &line) || line == UINT32_MAX) {
    request_fail(request, RPC_INVALID_PARAMS, "expected a uri and a line in source");
    return;
  }
  char *path = uri_to_path(uri);
  Document *document = request->document;
  if (path) {
    source_index_build(&document->sources, document->analysis);
    find_ir_from(&document->sources, path, line + 1, files, out);
  }
  free(path);
}

cJSON *handle_source_map(Request *request) {
  SourceFiles files = request_source_files(request);
  SourceMatches matches = {0};
  const cJSON *source = json_at(request->params, "source");
  uint32_t offset;
  if (source && !cJSON_IsNull(source))
    match_source(request, source, &files, &matches);
  else if (request_read_offset(request, json_at(request->params, "position"), &offset))
    find_sources_at(request->document->analysis, offset, &files, &matches);
  cJSON *list = cJSON_CreateArray();
  VEC_EACH (match, &matches)
    cJSON_AddItemToArray(list, match_json(request, match));
  vec_free(&matches);
  source_files_free(&files);
  return list;
}
