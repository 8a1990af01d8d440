#include "lsp/navigation_handlers.h"

#include "features/calls.h"
#include "features/hover.h"
#include "features/markdown.h"
#include "features/navigation.h"
#include "lsp/source_handlers.h"
#include "lsp/symbol_json.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

typedef void Finder(Analysis *analysis, uint32_t offset, Occurrences *out);

cJSON *take_locations_json(const Request *request, Occurrences *found, bool with_definitions) {
  cJSON *list = found->count ? cJSON_CreateArray() : NULL;
  VEC_EACH (occurrence, found) {
    if (request_is_cancelled(request))
      break;
    if (with_definitions || !occurrence->defines)
      cJSON_AddItemToArray(list, location_json(request, occurrence->span));
  }
  vec_free(found);
  return list;
}

static cJSON *locations_json(Request *request, Finder *find, bool with_definitions) {
  Occurrences found = {0};
  find(request->document->analysis, request->offset, &found);
  return take_locations_json(request, &found, with_definitions);
}

static cJSON *declaration_json(Request *request) {
  uint32_t line = 0;
  const char *uri =
      find_declaration(request->document->analysis, request->offset, request->arena, &line);
  if (!uri)
    return NULL;
  cJSON *list = cJSON_CreateArray();
  cJSON *location = json_append_object(list);
  cJSON_AddStringToObject(location, "uri", uri);
  cJSON *range = cJSON_AddObjectToObject(location, "range");
  static const char *const ENDS[] = {"start", "end"};
  EACH (end, ENDS, COUNT_OF(ENDS)) {
    cJSON *position = cJSON_AddObjectToObject(range, *end);
    cJSON_AddNumberToObject(position, "line", line);
    cJSON_AddNumberToObject(position, "character", 0);
  }
  return list;
}

cJSON *handle_definition(Request *request) {
  cJSON *found = locations_json(request, find_definitions, true);
  return found ? found : declaration_json(request);
}

cJSON *handle_type_definition(Request *request) {
  return locations_json(request, find_type_definition, true);
}

cJSON *handle_references(Request *request) {
  return locations_json(request, find_occurrences,
                        json_true_at(request->params, "context.includeDeclaration"));
}

cJSON *take_highlights_json(const Request *request, Occurrences *found) {
  cJSON *list = found->count ? cJSON_CreateArray() : NULL;
  VEC_EACH (occurrence, found) {
    if (request_is_cancelled(request))
      break;
    cJSON *highlight = json_append_object(list);
    cJSON_AddItemToObject(highlight, "range", range_json(request, occurrence->span));
    cJSON_AddNumberToObject(highlight, "kind",
                            occurrence->defines ? HIGHLIGHT_WRITE : HIGHLIGHT_READ);
  }
  vec_free(found);
  return list;
}

cJSON *handle_document_highlight(Request *request) {
  Occurrences found = {0};
  find_occurrences(request->document->analysis, request->offset, &found);
  return take_highlights_json(request, &found);
}

cJSON *take_hover_json(const Request *request, Hover *hover) {
  cJSON *result = hover->markdown.size ? cJSON_CreateObject() : NULL;
  if (result) {
    cJSON *contents = request->client->markdown_hovers
                          ? markup_json("markdown", hover->markdown.data)
                          : markup_json("plaintext", markdown_as_plain(buffer_str(&hover->markdown),
                                                                       request->arena));
    cJSON_AddItemToObject(result, "contents", contents);
    if (span_size(hover->span))
      cJSON_AddItemToObject(result, "range", range_json(request, hover->span));
  }
  buffer_free(&hover->markdown);
  return result;
}

cJSON *handle_hover(Request *request) {
  const char *uri = request->line_links ? request->uri : NULL;
  SourceFiles sources = request_source_files(request);
  Hover hover = hover_at(request->document->analysis, request->offset, uri, &sources);
  source_files_free(&sources);
  return take_hover_json(request, &hover);
}

static cJSON *function_json(Request *request, const Op *function) {
  Symbol symbol = symbol_of_op(request->document->analysis, function, request->arena);
  return hierarchy_item_json(request, &symbol);
}

cJSON *handle_prepare_call_hierarchy(Request *request) {
  const Op *function = function_at(request->document->analysis, request->offset);
  if (!function)
    return NULL;
  cJSON *list = cJSON_CreateArray();
  cJSON_AddItemToArray(list, function_json(request, function));
  return list;
}

typedef void CallFinder(Analysis *analysis, const Op *function, Calls *out);

static cJSON *calls_json(Request *request, CallFinder *find, const char *member) {
  const Op *function = function_at(request->document->analysis, request->offset);
  if (!function)
    return NULL;
  Calls calls = {0};
  find(request->document->analysis, function, &calls);
  cJSON *list = cJSON_CreateArray();
  cJSON *ranges = NULL;
  VEC_EACH (call, &calls) {
    if (request_is_cancelled(request))
      break;
    if (call == calls.items || call->function != call[-1].function) {
      cJSON *group = json_append_object(list);
      cJSON_AddItemToObject(group, member, function_json(request, call->function));
      ranges = cJSON_AddArrayToObject(group, "fromRanges");
    }
    cJSON_AddItemToArray(ranges, range_json(request, call->span));
  }
  vec_free(&calls);
  return list;
}

cJSON *handle_incoming_calls(Request *request) {
  return calls_json(request, find_callers, "from");
}

cJSON *handle_outgoing_calls(Request *request) {
  return calls_json(request, find_callees, "to");
}
