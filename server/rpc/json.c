#include "rpc/json.h"

#include "text/utf8.h"

#include <math.h>

static const cJSON *member(const cJSON *object, Str name) {
  for (const cJSON *child = cJSON_IsObject(object) ? object->child : NULL; child;
       child = child->next)
    if (str_is(name, child->string))
      return child;
  return NULL;
}

const cJSON *json_at(const cJSON *json, const char *path) {
  for (const char *dot; (dot = strchr(path, '.')); path = dot + 1)
    json = member(json, (Str){path, (size_t)(dot - path)});
  return member(json, str_of(path));
}

const char *json_string_at(const cJSON *json, const char *path) {
  return cJSON_GetStringValue(json_at(json, path));
}

bool json_true_at(const cJSON *json, const char *path) {
  return cJSON_IsTrue(json_at(json, path));
}

bool json_unsigned_at(const cJSON *json, const char *path, uint32_t *number) {
  const cJSON *found = json_at(json, path);
  if (!cJSON_IsNumber(found) || found->valuedouble < 0)
    return false;
  *number = found->valuedouble < UINT32_MAX ? (uint32_t)found->valuedouble : UINT32_MAX;
  return true;
}

bool json_lists_at(const cJSON *json, const char *path, const char *string) {
  const cJSON *array = json_at(json, path);
  for (const cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next)
    if (cJSON_IsString(item) && strcmp(item->valuestring, string) == 0)
      return true;
  return false;
}

cJSON *json_append_object(cJSON *array) {
  cJSON *object = cJSON_CreateObject();
  cJSON_AddItemToArray(array, object);
  return object;
}

void json_write_number(Buffer *out, uint64_t number) {
  size_t size = 1;
  for (uint64_t rest = number; rest >= 10; rest /= 10)
    size++;
  char *digits = buffer_extend(out, size);
  for (; size > 0; number /= 10)
    digits[--size] = (char)('0' + number % 10);
}

static bool is_plain_ascii(unsigned char byte) {
  return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

// How many of the first bytes can stand in a JSON string as they are.
static size_t plain_prefix(Str string) {
  size_t at = 0;
  for (;;) {
    while (at < string.size && is_plain_ascii((unsigned char)string.data[at]))
      at++;
    size_t size = at < string.size ? utf8_character_size(str_from(string, at)) : 0;
    if (size <= 1)
      return at;
    at += size;
  }
}

static void write_escape(Buffer *out, unsigned char byte) {
  if (byte == '\n')
    buffer_add(out, STR("\\n"));
  else if (byte == '\t')
    buffer_add(out, STR("\\t"));
  else if (byte == '"' || byte == '\\')
    buffer_format(out, "\\%c", byte);
  else
    buffer_format(out, "\\u%04x", byte < ' ' ? byte : UTF8_REPLACEMENT);
}

void json_write_string(Buffer *out, Str string) {
  buffer_add_char(out, '"');
  while (string.size > 0) {
    size_t plain = plain_prefix(string);
    buffer_add(out, (Str){string.data, plain});
    if (plain == string.size)
      break;
    write_escape(out, (unsigned char)string.data[plain]);
    string = str_from(string, plain + 1);
  }
  buffer_add_char(out, '"');
}

static void write_double(Buffer *out, double number) {
  if (number >= 0 && number < 0x1p63 && number == floor(number))
    json_write_number(out, (uint64_t)number);
  else if (isfinite(number))
    buffer_format(out, "%.17g", number);
  else
    buffer_add(out, STR("null"));
}

static void write_children(Buffer *out, const cJSON *json) {
  bool named = cJSON_IsObject(json);
  buffer_add_char(out, named ? '{' : '[');
  for (const cJSON *child = json->child; child; child = child->next) {
    if (child != json->child)
      buffer_add_char(out, ',');
    if (named) {
      json_write_string(out, str_of(child->string));
      buffer_add_char(out, ':');
    }
    json_write(out, child);
  }
  buffer_add_char(out, named ? '}' : ']');
}

void json_write(Buffer *out, const cJSON *json) {
  if (!json || cJSON_IsNull(json))
    buffer_add(out, STR("null"));
  else if (cJSON_IsRaw(json))
    buffer_add_string(out, json->valuestring);
  else if (cJSON_IsString(json))
    json_write_string(out, str_of(json->valuestring));
  else if (cJSON_IsNumber(json))
    write_double(out, json->valuedouble);
  else if (cJSON_IsBool(json))
    buffer_add_string(out, cJSON_IsTrue(json) ? "true" : "false");
  else
    write_children(out, json);
}

cJSON *json_take_raw(Buffer *written) {
  cJSON *raw = cJSON_CreateRaw(buffer_str(written).data);
  buffer_free(written);
  return raw;
}
