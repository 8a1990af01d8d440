#include "languages/dialects.h"

#include "base/os.h"
#include "languages/mlir/import/import.h"
#include "languages/mlir/registry/user_dialects.h"

enum { MOST_FILE_BYTES = 256 * 1024 * 1024 };

static void add_file(Dialects *dialects, const char *path) {
  Buffer text = {0};
  Buffer problem = {0};
  DialectFile file = {0};
  char *folder = path_parent(path);
  file.folder = folder ? arena_string(&file.pool.arena, str_of(folder)) : NULL;
  free(folder);
  buffer_format(&problem, "%s: ", path);
  int error = buffer_read_file(&text, path, MOST_FILE_BYTES);
  if (error)
    buffer_add_string(&problem, strerror(error));
  if (error || !dialect_file_read(&file, buffer_str(&text), &problem))
    vec_push(&dialects->problems, buffer_take(&problem));
  vec_push(&dialects->files, file);
  EACH (dialect, file.dialects, file.count)
    registry_merge(dialects, dialect);
  buffer_free(&problem);
  buffer_free(&text);
}

Dialects *dialects_load(const char *const *paths, uint32_t count) {
  Dialects *dialects = xcalloc(1, sizeof *dialects);
  for (uint32_t i = 0; i < count; i++)
    add_file(dialects, paths[i]);
  return dialects;
}

void dialects_free(Dialects *dialects) {
  if (!dialects)
    return;
  VEC_EACH (file, &dialects->files)
    dialect_file_free(file);
  VEC_EACH (problem, &dialects->problems)
    free(*problem);
  vec_free(&dialects->files);
  registry_free_merged(dialects);
  vec_free(&dialects->problems);
  free(dialects);
}

uint32_t dialects_problem_count(const Dialects *dialects) {
  return dialects ? dialects->problems.count : 0;
}

const char *dialects_problem(const Dialects *dialects, uint32_t index) {
  return dialects->problems.items[index];
}

bool dialects_import(const Str *dumps, uint32_t count, ImportOptions options, Buffer *file,
                     Buffer *report) {
  return import_dumps(dumps, count, !options.facts_only, options.with_built_in, file, report);
}
