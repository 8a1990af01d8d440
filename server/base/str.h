// Borrowed strings and byte ranges.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Not NUL-terminated, and may hold NULs.
typedef struct {
  const char *data;
  size_t size;
} Str;

// The bytes from `start` up to, but without, `end`.
typedef struct {
  uint32_t start, end;
} Span;

#define STR(literal) ((Str){(literal), sizeof(literal) - 1})
// For printf: printf("%.*s", STR_ARG(name)).
#define STR_ARG(str) (int)(str).size, (str).data

static inline Str str_of(const char *string) {
  return (Str){string, strlen(string)};
}

static inline Str str_slice(Str str, Span span) {
  return (Str){str.data + span.start, span.end - span.start};
}

static inline Str str_from(Str str, size_t start) {
  return (Str){str.data + start, str.size - start};
}

static inline bool str_equal(Str a, Str b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool str_is(Str str, const char *string) {
  return str_equal(str, str_of(string));
}

static inline bool str_starts_with(Str str, const char *prefix) {
  size_t size = strlen(prefix);
  return str.size >= size && str_is((Str){str.data, size}, prefix);
}

static inline bool str_ends_with(Str str, const char *suffix) {
  size_t size = strlen(suffix);
  return str.size >= size && str_is(str_from(str, str.size - size), suffix);
}

static inline uint32_t span_size(Span span) {
  return span.end - span.start;
}

// The end counts, since a cursor just behind a token is on it.
static inline bool span_touches(Span span, uint32_t offset) {
  return span.start <= offset && offset <= span.end;
}

#define STR_NOT_FOUND SIZE_MAX

// Only ASCII letters have a case.
bool str_equal_ignoring_case(Str a, Str b);
bool str_starts_ignoring_case(Str str, Str prefix);
size_t str_find(Str haystack, Str needle);
Str str_trim(Str str);
size_t str_common_prefix(Str a, Str b);
size_t str_common_suffix(Str a, Str b);
// Levenshtein distance, or `limit + 1` if it is above `limit`.
unsigned str_distance(Str a, Str b, unsigned limit);
