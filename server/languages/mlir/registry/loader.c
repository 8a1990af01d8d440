#include "languages/mlir/registry/loader.h"

#include <stdlib.h>

void loader_fail(Loader *loader, const char *format, ...) {
  if (loader->failed)
    return;
  loader->failed = true;
  if (loader->place.size)
    buffer_format(loader->problem, "%.*s: ", STR_ARG(loader->place));
  va_list arguments;
  va_start(arguments, format);
  buffer_add_string(loader->problem, arena_vformat(&loader->pool->arena, format, arguments));
  va_end(arguments);
}

static const char *type_name(int types) {
  switch (types) {
  case cJSON_String:
    return "a string";
  case cJSON_Array:
    return "an array";
  case cJSON_Object:
    return "an object";
  case cJSON_Number:
    return "a number";
  default:
    return "true or false";
  }
}

const cJSON *loader_member(Loader *loader, const cJSON *object, const char *key, int types) {
  const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
  if (!member || member->type & types)
    return member;
  loader_fail(loader, "\"%s\" must be %s", key, type_name(types));
  return NULL;
}

Str loader_string(Loader *loader, const cJSON *item) {
  if (!cJSON_IsString(item)) {
    loader_fail(loader, "expected a string in a list of names");
    return STR("");
  }
  Str text = str_of(item->valuestring);
  return (Str){arena_string(&loader->pool->arena, text), text.size};
}

Str loader_text(Loader *loader, const cJSON *object, const char *key) {
  const cJSON *member = loader_member(loader, object, key, cJSON_String);
  return member ? loader_string(loader, member) : (Str){0};
}

const Str *loader_strings(Loader *loader, const cJSON *object, const char *key, uint32_t *count) {
  const cJSON *array = loader_member(loader, object, key, cJSON_Array);
  Str *strings = ARENA_NEW(&loader->pool->arena, Str, cJSON_GetArraySize(array));
  const cJSON *item;
  *count = 0;
  cJSON_ArrayForEach(item, array) {
    strings[(*count)++] = loader_string(loader, item);
  }
  return strings;
}

bool loader_flag(Loader *loader, const cJSON *object, const char *key) {
  return cJSON_IsTrue(loader_member(loader, object, key, cJSON_True | cJSON_False));
}

bool loader_object(Loader *loader, const cJSON *item, const char *what, const char *keys) {
  if (!cJSON_IsObject(item)) {
    loader_fail(loader, "%s must be an object", what);
    return false;
  }
  const cJSON *member;
  cJSON_ArrayForEach(member, item) {
    if (word_position(keys, str_of(member->string)) < 0)
      loader_fail(loader, "unknown key \"%s\" in %s", member->string, what);
  }
  return true;
}

// `path:line`, where a path may have colons of its own.
static void load_source(Loader *loader, Str source, Documentation *documentation) {
  const char *colon = strrchr(source.data, ':');
  char *end = NULL;
  unsigned long line = colon ? strtoul(colon + 1, &end, 10) : 0;
  if (!line || line > INT32_MAX || *end || colon == source.data) {
    loader_fail(loader, "\"source\" must be a path and a line, such as \"Ops.td:12\"");
    return;
  }
  documentation->file = arena_string(&loader->pool->arena, (Str){source.data, colon - source.data});
  documentation->folder = loader->folder;
  documentation->line = (uint32_t)line;
}

Documentation loader_documentation(Loader *loader, const cJSON *object) {
  Documentation documentation = {
      .summary = loader_text(loader, object, "summary").data,
      .description = loader_text(loader, object, "description").data,
  };
  Str source = loader_text(loader, object, "source");
  if (source.data)
    load_source(loader, source, &documentation);
  return documentation;
}
