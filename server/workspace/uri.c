#include "workspace/uri.h"

#include "base/os.h"

#include <ctype.h>
#include <stdlib.h>

void uri_from_path(const char *path, Buffer *out) {
  char *plain = path_join(NULL, path);
  // In `//host/share`, the host takes its place in the URI. A drive needs a slash before it.
  if (OS_IS_WINDOWS && str_starts_with(str_of(plain), "//"))
    buffer_add(out, STR("file:"));
  else
    buffer_add_string(out, plain[0] == '/' ? "file://" : "file:///");
  for (const char *c = plain; *c; c++) {
    bool is_drive_colon = *c == ':' && c == plain + 1 && plain[0] != '/';
    if (isalnum((unsigned char)*c) || strchr("/-._~", *c) || is_drive_colon)
      buffer_add_char(out, *c);
    else
      buffer_format(out, "%%%02X", (unsigned char)*c);
  }
  free(plain);
}

// The byte that the escape at `at` stands for, or 0.
static char escaped_byte(const char *at) {
  if (at[0] != '%' || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
    return 0;
  return (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

static char *decode(const char *uri) {
  Buffer decoded = {0};
  while (*uri) {
    char escaped = escaped_byte(uri);
    buffer_add_char(&decoded, escaped ? escaped : *uri);
    uri += escaped ? 3 : 1;
  }
  return buffer_take(&decoded);
}

// Turns `/C:/folder` into `c:/folder`. Editors differ in the case that they give a drive.
static void uncover_drive(char *path) {
  if (path[0] != '/' || !isalpha((unsigned char)path[1]) || path[2] != ':')
    return;
  memmove(path, path + 1, strlen(path));
  path[0] = (char)tolower((unsigned char)path[0]);
}

char *uri_to_path(const char *uri) {
  static const char *const LOCAL_HOSTS[] = {"///", "//localhost/"};
  if (!str_starts_ignoring_case(str_of(uri), STR("file:/")))
    return NULL;
  const char *rest = uri + strlen("file:");
  for (size_t i = 0; i < COUNT_OF(LOCAL_HOSTS); i++) {
    if (str_starts_ignoring_case(str_of(rest), str_of(LOCAL_HOSTS[i]))) {
      rest += strlen(LOCAL_HOSTS[i]) - strlen("/");
      break;
    }
  }
  // Only Windows has paths on other hosts.
  if (!OS_IS_WINDOWS && str_starts_with(str_of(rest), "//"))
    return NULL;
  char *path = decode(rest);
  if (OS_IS_WINDOWS)
    uncover_drive(path);
  return path;
}

char *uri_key(const char *uri) {
  char *path = uri_to_path(uri);
  if (!path)
    return decode(uri);
  Buffer key = {0};
  uri_from_path(path, &key);
  free(path);
  return buffer_take(&key);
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
