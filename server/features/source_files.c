#include "features/source_files.h"

#include "base/os.h"
#include "workspace/uri.h"

#include <ctype.h>

// The IR may have been built on another kind of system.
static bool is_windows_path(const char *path) {
  return (isalpha((unsigned char)path[0]) && path[1] == ':' &&
          (path[2] == '\\' || path[2] == '/')) ||
         str_starts_with(str_of(path), "\\\\");
}

static char *with_slashes(const char *path, Arena *arena) {
  char *copy = arena_string(arena, str_of(path));
  for (char *at = is_windows_path(path) ? strchr(copy, '\\') : NULL; at; at = strchr(at, '\\'))
    *at = '/';
  return copy;
}

static const char *stated_path(const SourceLocation *location, Arena *arena) {
  const char *directory = location->directory;
  if (!directory || !*directory || *location->file == '/' || is_windows_path(location->file))
    return with_slashes(location->file, arena);
  const char *separator = str_ends_with(str_of(directory), "/") ? "" : "/";
  return with_slashes(arena_format(arena, "%s%s%s", directory, separator, location->file), arena);
}

// What follows the folder `prefix` in `path`, or NULL. The empty prefix fits every relative path.
static const char *rest_after(const char *path, const char *prefix) {
  if (!*prefix)
    return *path == '/' || is_windows_path(path) ? NULL : path;
  if (!str_starts_with(str_of(path), prefix))
    return NULL;
  const char *rest = path + strlen(prefix);
  return *rest == '/' || !*rest || rest[-1] == '/' ? rest + strspn(rest, "/") : NULL;
}

// The longest prefix that fits is replaced. The caller frees the result.
static char *local_path(const SourceFiles *files, const char *stated) {
  const char *shortest_rest = NULL;
  const char *replacement = NULL;
  for (uint32_t i = 0; files->prefixes && i < files->prefixes->count; i += 2) {
    const char *rest = rest_after(stated, with_slashes(files->prefixes->items[i], files->arena));
    if (rest && (!shortest_rest || rest > shortest_rest)) {
      shortest_rest = rest;
      replacement = files->prefixes->items[i + 1];
    }
  }
  char *mapped = !replacement     ? xstrdup(stated)
                 : *shortest_rest ? path_join(replacement, shortest_rest)
                                  : xstrdup(replacement);
  char *folder =
      files->document_path && !is_windows_path(mapped) ? path_parent(files->document_path) : NULL;
  char *path = path_join(folder, mapped);
  free(folder);
  free(mapped);
  return path;
}

static SourceFile find_file(const SourceFiles *files, const SourceLocation *location) {
  char *path = local_path(files, stated_path(location, files->arena));
  SourceFile file = {.path = arena_string(files->arena, str_of(path))};
  // Just looking at a share of the network would send it the user's credentials.
  bool is_local = path_is_absolute(path) && !str_starts_with(str_of(path), "//");
  char *real = is_local && os_file_status(path).kind == OS_FILE ? path_resolve(path) : NULL;
  if (real) {
    // Editors take paths with `.` or `..` for other files. Any other path keeps its symbolic links.
    Buffer uri = {0};
    uri_from_path(strstr(path, "/./") || strstr(path, "/../") ? real : path, &uri);
    file.uri = arena_string(files->arena, buffer_str(&uri));
    file.real_path = arena_string(files->arena, str_of(real));
    buffer_free(&uri);
  }
  free(real);
  free(path);
  return file;
}

const SourceFile *source_file_of(SourceFiles *files, const SourceLocation *location) {
  uint64_t directory = location->directory ? hash_str(str_of(location->directory)) : 0;
  MapSlot *slot =
      map_insert(&files->known, hash_combine(hash_str(str_of(location->file)), directory) | 1);
  if (!slot->constant) {
    SourceFile file = find_file(files, location);
    slot->constant = arena_copy(files->arena, &file, sizeof file);
  }
  return slot->constant;
}

const char *source_uri(SourceFiles *files, const SourceLocation *location) {
  const char *uri = source_file_of(files, location)->uri;
  if (!uri || !location->line)
    return uri;
  return location->column
             ? arena_format(files->arena, "%s#L%u,%u", uri, location->line, location->column)
             : arena_format(files->arena, "%s#L%u", uri, location->line);
}

void source_files_free(SourceFiles *files) {
  map_free(&files->known);
}
