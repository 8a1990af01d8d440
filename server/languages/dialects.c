#include "languages/dialects.h"

#include "base/os.h"
#include "languages/mlir/registry/amendments.h"
#include "languages/mlir/registry/user_dialects.h"

#include <errno.h>

enum { MOST_FILE_BYTES = 256 * 1024 * 1024 };

// The files while they are being loaded. Each array has an item for each file.
typedef struct {
  Dialects *dialects;
  const char *const *paths;
  Buffer *texts;
  cJSON **json;            // NULL for one that could not be read
  const char **amended_by; // the path of the last file of amendments after it, or NULL
} Loading;

static void add_problems(Dialects *dialects, const char *path, const Buffer *lines) {
  for (const char *line = buffer_str(lines).data; *line;) {
    size_t size = strcspn(line, "\n");
    Buffer problem = {0};
    buffer_format(&problem, "%s: %.*s", path, (int)size, line);
    vec_push(&dialects->problems, buffer_take(&problem));
    line += size + (line[size] == '\n');
  }
}

// Amendments change the files before them, and leave a file of what those did not have.
static void apply_amendments(Loading *loading, uint32_t index, Buffer *problems) {
  cJSON *amendments = loading->json[index];
  loading->json[index] = cJSON_CreateObject();
  cJSON_AddNumberToObject(loading->json[index], "version", DIALECT_FILE_VERSION);
  cJSON_AddArrayToObject(loading->json[index], "dialects");
  amendments_apply(amendments, loading->json, index + 1, true, problems);
  cJSON_Delete(amendments);
  for (uint32_t i = 0; i < index; i++)
    loading->amended_by[i] = loading->paths[index];
  buffer_truncate(&loading->texts[index], 0);
}

static void read_file(Loading *loading, uint32_t index) {
  Buffer problems = {0};
  int error = buffer_read_file(&loading->texts[index], loading->paths[index], MOST_FILE_BYTES);
  if (error == ENOENT && str_ends_with(str_of(loading->paths[index]), IMPORTED_FILE))
    buffer_add_string(&problems, "the project's dialects have not been imported here yet");
  else if (error)
    buffer_add_string(&problems, strerror(error));
  else
    loading->json[index] = json_read(buffer_str(&loading->texts[index]), &problems);
  if (is_amendments(loading->json[index]))
    apply_amendments(loading, index, &problems);
  add_problems(loading->dialects, loading->paths[index], &problems);
  buffer_free(&problems);
}

static DialectFile file_at(const char *path) {
  DialectFile file = {.modified = os_file_status(path).modified};
  char *folder = path_parent(path);
  file.folder = folder ? arena_string(&file.pool.arena, str_of(folder)) : NULL;
  free(folder);
  return file;
}

// A mistake in the amendments must not cost the user the whole import.
static void load_file(Loading *loading, uint32_t index) {
  const char *path = loading->paths[index];
  const char *blamed = path;
  Buffer problem = {0};
  Buffer own_problem = {0};
  DialectFile file = file_at(path);
  if (!dialect_file_load(&file, loading->json[index], &problem) && loading->amended_by[index]) {
    file = file_at(path);
    if (dialect_file_read(&file, buffer_str(&loading->texts[index]), &own_problem))
      blamed = loading->amended_by[index];
  }
  add_problems(loading->dialects, blamed, &problem);
  vec_push(&loading->dialects->files, file);
  EACH (dialect, file.dialects, file.count)
    registry_merge(loading->dialects, dialect);
  buffer_free(&own_problem);
  buffer_free(&problem);
}

Dialects *dialects_load(const char *const *paths, uint32_t count, uint32_t mlir_version) {
  Dialects *dialects = xcalloc(1, sizeof *dialects);
  dialects->mlir_version = mlir_version;
  Arena arena = {0};
  Loading loading = {dialects, paths, ARENA_NEW(&arena, Buffer, count),
                     ARENA_NEW(&arena, cJSON *, count), ARENA_NEW(&arena, const char *, count)};
  for (uint32_t i = 0; i < count; i++)
    read_file(&loading, i);
  for (uint32_t i = 0; i < count; i++) {
    if (loading.json[i])
      load_file(&loading, i);
    cJSON_Delete(loading.json[i]);
    buffer_free(&loading.texts[i]);
  }
  arena_free(&arena);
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

const char *dialects_changed_source(const Dialects *dialects) {
  for (uint32_t i = 0; dialects && i < dialects->files.count; i++) {
    const DialectFile *file = &dialects->files.items[i];
    EACH (source, file->sources, file->source_count) {
      char *path = path_join(file->folder, source->data);
      int64_t modified = os_file_status(path).modified;
      free(path);
      if (modified > file->modified)
        return source->data;
    }
  }
  return NULL;
}
