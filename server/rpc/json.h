// Reading JSON of unknown shape, and writing it faster than cJSON does.
#pragma once

#include "base/buffer.h"

#include <cjson/cJSON.h>

// Follows member names that are joined by dots. NULL if one is missing, or if `json` is NULL.
const cJSON *json_at(const cJSON *json, const char *path);
// NULL unless there is a string.
const char *json_string_at(const cJSON *json, const char *path);
bool json_true_at(const cJSON *json, const char *path);
// Whether there is a number that is not negative. One beyond 32 bits reads as UINT32_MAX.
bool json_unsigned_at(const cJSON *json, const char *path, uint32_t *number);
// Whether there is an array that holds this string.
bool json_lists_at(const cJSON *json, const char *path, const char *string);

// Adds an empty object to an array, and returns it.
cJSON *json_append_object(cJSON *array);

void json_write_number(Buffer *out, uint64_t number);
// With quotes. Bytes that are not UTF-8 become U+FFFD.
void json_write_string(Buffer *out, Str string);
// NULL is written as null.
void json_write(Buffer *out, const cJSON *json);

// Makes a value of JSON that is written already, and empties the buffer. This is the way to answer
// with long arrays.
cJSON *json_take_raw(Buffer *written);
