// Paths are UTF-8. Those made here have `/` between their parts on every system, so on Windows an
// absolute one is `C:/folder` or `//host/share`. The caller frees each string that is returned.
#pragma once

#include "base/str.h"

#ifdef _WIN32
enum { OS_IS_WINDOWS = true };
#else
enum { OS_IS_WINDOWS = false };
#endif

bool path_is_absolute(const char *path);
// `path` as seen from `folder`. It stands alone if it is absolute, or if `folder` is NULL or empty.
char *path_join(const char *folder, const char *path);
// The last part of a path, inside it.
const char *path_name(const char *path);
// The folder that holds `path`. NULL for a root, and for a bare name.
char *path_parent(const char *path);
// Absolute, and without `.`, `..` or symbolic links. NULL if there is no such file.
char *path_resolve(const char *path);
// Whether two absolute paths are spelled alike, as far as this system minds the spelling.
bool path_equal(const char *a, const char *b);
// What follows `folder` and a separator in `path`, or NULL if it does not lie there.
const char *path_inside(const char *folder, const char *path);
