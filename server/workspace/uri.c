#include "workspace/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

void uri_from_path(const char *path, Buffer *out) {
  buffer_add(out, STR("file://"));
  for (; *path; path++) {
    if (isalnum((unsigned char)*path) || strchr("/-._~", *path))
      buffer_add_char(out, *path);
    else
      buffer_format(out, "%%%02X", (unsigned char)*path);
  }
}

// The byte that the escape at `at` stands for, or 0.
static char escaped_byte(const char *at) {
  if (at[0] != '%' || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
    return 0;
  return (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

char *uri_decode(const char *uri) {
  Buffer decoded = {0};
  while (*uri) {
    char escaped = escaped_byte(uri);
    buffer_add_char(&decoded, escaped ? escaped : *uri);
    uri += escaped ? 3 : 1;
  }
  return buffer_take(&decoded);
}

char *uri_to_path(const char *uri) {
  static const char *const ROOTS[] = {"file:///", "file://localhost/"};
  for (size_t i = 0; i < COUNT_OF(ROOTS); i++)
    if (strncasecmp(uri, ROOTS[i], strlen(ROOTS[i])) == 0)
      return uri_decode(uri + strlen(ROOTS[i]) - 1);
  return NULL;
}

char *uri_to_log_path(const char *uri) {
  static const char SCHEME[] = "ir-lsp-pass:";
  if (!str_starts_with(str_of(uri), SCHEME))
    return NULL;
  Str place = {uri + strlen(SCHEME), strcspn(uri + strlen(SCHEME), "?#")};
  while (place.size && place.data[place.size - 1] != '/')
    place.size--;
  if (place.size <= 1)
    return NULL;
  Buffer file = {0};
  buffer_add_string(&file, str_starts_with(place, "//") ? "file:" : "file://");
  buffer_add(&file, (Str){place.data, place.size - 1});
  char *path = uri_to_path(file.data);
  buffer_free(&file);
  return path;
}
