#include "base/str.h"

#include <ctype.h>

enum { COMPARE_BLOCK = 256, LONGEST_COMPARED_NAME = 127 };

bool str_starts_ignoring_case(Str str, Str prefix) {
  if (str.size < prefix.size)
    return false;
  for (size_t i = 0; i < prefix.size; i++)
    if (tolower((unsigned char)str.data[i]) != tolower((unsigned char)prefix.data[i]))
      return false;
  return true;
}

bool str_equal_ignoring_case(Str a, Str b) {
  return a.size == b.size && str_starts_ignoring_case(a, b);
}

size_t str_find(Str haystack, Str needle) {
  if (needle.size == 0)
    return 0;
  for (size_t at = 0; at + needle.size <= haystack.size; at++) {
    const char *first =
        memchr(haystack.data + at, needle.data[0], haystack.size - needle.size + 1 - at);
    if (!first)
      break;
    at = (size_t)(first - haystack.data);
    if (memcmp(first, needle.data, needle.size) == 0)
      return at;
  }
  return STR_NOT_FOUND;
}

Str str_trim(Str str) {
  while (str.size && isspace((unsigned char)str.data[0]))
    str = str_from(str, 1);
  while (str.size && isspace((unsigned char)str.data[str.size - 1]))
    str.size--;
  return str;
}

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

size_t str_common_prefix(Str a, Str b) {
  size_t most = smaller(a.size, b.size);
  size_t same = 0;
  while (same + COMPARE_BLOCK <= most && memcmp(a.data + same, b.data + same, COMPARE_BLOCK) == 0)
    same += COMPARE_BLOCK;
  while (same < most && a.data[same] == b.data[same])
    same++;
  return same;
}

size_t str_common_suffix(Str a, Str b) {
  size_t most = smaller(a.size, b.size);
  size_t same = 0;
  while (same + COMPARE_BLOCK <= most &&
         memcmp(a.data + a.size - same - COMPARE_BLOCK, b.data + b.size - same - COMPARE_BLOCK,
                COMPARE_BLOCK) == 0)
    same += COMPARE_BLOCK;
  while (same < most && a.data[a.size - same - 1] == b.data[b.size - same - 1])
    same++;
  return same;
}

unsigned str_distance(Str a, Str b, unsigned limit) {
  if (a.size > b.size + limit || b.size > a.size + limit || b.size > LONGEST_COMPARED_NAME)
    return limit + 1;
  size_t row[LONGEST_COMPARED_NAME + 1];
  for (size_t j = 0; j <= b.size; j++)
    row[j] = j;
  for (size_t i = 0; i < a.size; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size; j++) {
      size_t replace = diagonal + (a.data[i] != b.data[j]);
      diagonal = row[j + 1];
      row[j + 1] = smaller(replace, smaller(row[j], row[j + 1]) + 1);
    }
  }
  return (unsigned)smaller(row[b.size], limit + 1);
}
