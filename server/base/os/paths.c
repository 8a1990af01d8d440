#include "base/os/paths.h"

#include "base/buffer.h"

#include <ctype.h>
#include <uv.h>

static bool is_separator(char c) {
  return c == '/' || (OS_IS_WINDOWS && c == '\\');
}

// The size of `/` or `C:/` at the start, or 0.
static size_t root_size(const char *path) {
  if (OS_IS_WINDOWS && isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2]))
    return strlen("C:/");
  return is_separator(path[0]) ? 1 : 0;
}

static char *with_slashes(char *path) {
  for (char *c = path; *c; c++)
    if (is_separator(*c))
      *c = '/';
  return path;
}

bool path_is_absolute(const char *path) {
  return root_size(path) > 0;
}

char *path_join(const char *folder, const char *path) {
  Buffer joined = {0};
  if (folder && *folder && !path_is_absolute(path)) {
    buffer_add_string(&joined, folder);
    if (*path && !is_separator(joined.data[joined.size - 1]))
      buffer_add_char(&joined, '/');
  }
  buffer_add_string(&joined, path);
  return with_slashes(buffer_take(&joined));
}

const char *path_name(const char *path) {
  const char *name = path;
  for (; *path; path++)
    if (is_separator(*path))
      name = path + 1;
  return name;
}

char *path_parent(const char *path) {
  size_t root = root_size(path);
  size_t end = strlen(path);
  while (end > root && is_separator(path[end - 1]))
    end--;
  if (end == root)
    return NULL;
  while (end > root && !is_separator(path[end - 1]))
    end--;
  while (end > root && is_separator(path[end - 1]))
    end--;
  return end > 0 ? with_slashes(xstrndup(path, end)) : NULL;
}

char *path_resolve(const char *path) {
  uv_fs_t request;
  bool found = uv_fs_realpath(NULL, &request, path, NULL) == 0;
  char *resolved = found ? with_slashes(xstrdup(request.ptr)) : NULL;
  uv_fs_req_cleanup(&request);
  return resolved;
}

static int as_compared(char c) {
  if (is_separator(c))
    return '/';
  return OS_IS_WINDOWS ? tolower((unsigned char)c) : c;
}

static size_t common_size(const char *a, const char *b) {
  size_t size = 0;
  while (a[size] && as_compared(a[size]) == as_compared(b[size]))
    size++;
  return size;
}

bool path_equal(const char *a, const char *b) {
  size_t size = common_size(a, b);
  return !a[size] && !b[size];
}

const char *path_inside(const char *folder, const char *path) {
  size_t size = common_size(folder, path);
  if (size == 0 || folder[size])
    return NULL;
  if (is_separator(folder[size - 1]))
    return path + size;
  return is_separator(path[size]) ? path + size + 1 : NULL;
}
