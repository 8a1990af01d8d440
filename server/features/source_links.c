#include "features/source_links.h"

#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "workspace/uri.h"

#include <sys/stat.h>

static void join_path(Buffer *path, const char *part) {
  if (!part || !*part)
    return;
  if (*part == '/')
    buffer_truncate(path, 0);
  else if (path->size && path->data[path->size - 1] != '/')
    buffer_add_char(path, '/');
  buffer_add_string(path, part);
}

// Editors take paths with `.` or `..` for other files. Any other path keeps its symbolic links.
static void remove_dots(Buffer *path) {
  char *real =
      strstr(path->data, "/./") || strstr(path->data, "/../") ? realpath(path->data, NULL) : NULL;
  if (real)
    join_path(path, real);
  free(real);
}

static const char *file_uri(const SourceLocation *location, const char *document_path,
                            Arena *arena) {
  Buffer path = {0};
  const char *slash = document_path ? strrchr(document_path, '/') : NULL;
  buffer_add(&path, slash ? (Str){document_path, (size_t)(slash + 1 - document_path)} : STR(""));
  join_path(&path, location->directory);
  join_path(&path, location->file);
  struct stat status;
  const char *uri = NULL;
  if (str_starts_with(buffer_str(&path), "/") && stat(path.data, &status) == 0 &&
      S_ISREG(status.st_mode)) {
    remove_dots(&path);
    Buffer written = {0};
    uri_from_path(path.data, &written);
    uri = arena_string(arena, buffer_str(&written));
    buffer_free(&written);
  }
  buffer_free(&path);
  return uri;
}

static const char *with_position(const char *uri, const SourceLocation *location, Arena *arena) {
  if (!uri || !location->line)
    return uri;
  return location->column ? arena_format(arena, "%s#L%u,%u", uri, location->line, location->column)
                          : arena_format(arena, "%s#L%u", uri, location->line);
}

const char *source_uri(const SourceLocation *location, const char *document_path, Arena *arena) {
  return with_position(file_uri(location, document_path, arena), location, arena);
}

typedef struct {
  Analysis *analysis;
  const char *document_path;
  Arena *arena;
  Map uris; // by a hash of directory and file, so that the disk is asked once for each
  uint32_t locations;
} Linker;

static const char *known_uri(Linker *linker, const SourceLocation *location) {
  uint64_t key = hash_combine(hash_str(str_of(location->file)),
                              location->directory ? hash_str(str_of(location->directory)) : 0) |
                 1;
  if (!map_find(&linker->uris, key))
    map_insert(&linker->uris, key)->constant =
        file_uri(location, linker->document_path, linker->arena);
  return map_find(&linker->uris, key)->constant;
}

static void link_op(Linker *linker, const Op *op, SourceLinks *out) {
  Arena scratch = {0};
  SourceLocation location = {0};
  if (!(op->flags & OP_HIDDEN) &&
      analysis_language(linker->analysis)
          ->source_location(linker->analysis, op, &scratch, &location) &&
      span_size(location.span)) {
    linker->locations++;
    const char *uri = with_position(known_uri(linker, &location), &location, linker->arena);
    if (uri)
      vec_push(out, (SourceLink){op_place(op, location.span), uri});
  }
  arena_free(&scratch);
}

void find_source_links(Analysis *analysis, const char *document_path, Arena *arena,
                       SourceLinks *out) {
  if (!analysis_language(analysis)->source_location)
    return;
  Linker linker = {analysis, document_path, arena, {0}, 0};
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    for (const Op *op = region_first(root); op && linker.locations < LIMIT_LISTED;
         op = op_next_within(op, root))
      link_op(&linker, op, out);
  }
  map_free(&linker.uris);
}
