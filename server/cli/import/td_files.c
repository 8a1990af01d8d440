#include "cli/import/td_files.h"

#include "base/hash.h"
#include "base/os.h"

enum { MOST_TD_BYTES = 64 * 1024 * 1024 };

void strings_add_once(Strings *strings, Str string) {
  VEC_EACH (known, strings)
    if (str_is(string, *known))
      return;
  vec_push(strings, xstrndup(string.data, string.size));
}

// The way from `folder` to `path`, which are absolute and resolved. The caller frees it.
static char *path_from(const char *folder, const char *path) {
  Buffer way = {0};
  char *above = xstrdup(folder);
  while (above && !path_inside(above, path)) {
    char *parent = path_parent(above);
    free(above);
    above = parent;
    buffer_add_string(&way, "../");
  }
  if (!above) // it is on another drive
    buffer_truncate(&way, 0);
  buffer_add_string(&way, above ? path_inside(above, path) : path);
  free(above);
  return buffer_take(&way);
}

static uint64_t path_key(const char *path) {
  return hash_str(str_of(path)) | 1;
}

TdFile *td_files_add(TdFiles *set, const char *path, Buffer *problems) {
  char *absolute = path_resolve(path);
  TdFile *file = absolute ? map_get(&set->by_path, path_key(absolute)) : NULL;
  if (file) {
    free(absolute);
    return file;
  }
  Buffer text = {0};
  int error = buffer_read_file(&text, path, MOST_TD_BYTES);
  if (error || !absolute) {
    buffer_format(problems, "%s: %s\n", path, error ? strerror(error) : "not a regular file");
    buffer_free(&text);
    free(absolute);
    return NULL;
  }
  file = ARENA_NEW(&set->arena, TdFile, 1);
  *file = (TdFile){.path = absolute, .text = text, .source = {absolute, buffer_str(&text)}};
  map_insert(&set->by_path, path_key(absolute))->pointer = file;
  vec_push(&set->files, file);
  return file;
}

// The path in the next line of the form `include "path"`. It has no data if there is none.
static Str next_include(Str *text) {
  while (text->size) {
    const char *end = memchr(text->data, '\n', text->size);
    Str line = {text->data, end ? (size_t)(end - text->data) + 1 : text->size};
    *text = str_from(*text, line.size);
    line = str_trim(str_starts_with(line, "\xef\xbb\xbf") ? str_from(line, 3) : line);
    if (!str_starts_with(line, "include"))
      continue;
    line = str_trim(str_from(line, strlen("include")));
    size_t size = str_starts_with(line, "\"") ? str_find(str_from(line, 1), STR("\"")) : 0;
    if (size && size != STR_NOT_FOUND)
      return (Str){line.data + 1, size};
  }
  return (Str){0};
}

typedef struct {
  TdFiles *set;
  const Strings *folders;
  bool follow;
} Linker;

// Returns whether the folder has a file of that name.
static bool link_in(const Linker *linker, TdFile *file, const char *folder, const char *name) {
  char *joined = path_join(folder, name);
  char *path = os_file_status(joined).kind == OS_FILE ? path_resolve(joined) : NULL;
  free(joined);
  if (!path || strcmp(path, file->path) == 0) {
    free(path);
    return false;
  }
  Buffer ignored = {0}; // TableGen will say so
  TdFile *found = linker->follow ? td_files_add(linker->set, path, &ignored)
                                 : map_get(&linker->set->by_path, path_key(path));
  if (found)
    vec_push(&file->includes, found);
  strings_add_once(&file->folders, str_of(folder));
  buffer_free(&ignored);
  free(path);
  return true;
}

// Of several files whose paths end with `name`, the one that is nearest to `file`.
static void link_by_ending(const Linker *linker, TdFile *file, const char *name) {
  TdFile *best = NULL;
  size_t best_shared = 0;
  VEC_EACH (other, &linker->set->files) {
    Str path = str_of((*other)->path);
    if (*other == file || path.size <= strlen(name) || !str_ends_with(path, name) ||
        path.data[path.size - strlen(name) - 1] != '/')
      continue;
    size_t shared = str_common_prefix(path, str_of(file->path));
    if (!best || shared > best_shared) {
      best = *other;
      best_shared = shared;
    }
  }
  if (!best)
    return;
  vec_push(&file->includes, best);
  strings_add_once(&file->folders, (Str){best->path, strlen(best->path) - strlen(name)});
}

static void link_include(const Linker *linker, TdFile *file, const char *name) {
  VEC_EACH (folder, linker->folders)
    if (link_in(linker, file, *folder, name))
      return;
  for (uint32_t i = 0; i < file->folders.count; i++)
    if (link_in(linker, file, file->folders.items[i], name))
      return;
  char *own_folder = path_parent(file->path);
  if (!link_in(linker, file, own_folder, name) && !linker->follow)
    link_by_ending(linker, file, name);
  free(own_folder);
}

void td_files_link(TdFiles *set, const Strings *folders, bool follow) {
  Linker linker = {set, folders, follow};
  for (uint32_t i = 0; i < set->files.count; i++) {
    TdFile *file = set->files.items[i];
    Str rest = buffer_str(&file->text);
    for (Str name; (name = next_include(&rest)).data;) {
      file->includes_mlir |= str_starts_with(name, "mlir/") && !str_starts_with(name, "mlir/Pass/");
      uint32_t count = file->includes.count;
      const char *path = arena_string(&set->arena, name);
      link_include(&linker, file, path);
      if (file->includes.count > count && !vec_last(&file->includes)->included_as)
        vec_last(&file->includes)->included_as = path;
    }
    // The build may define macros, which an import knows nothing of.
    if (str_find(buffer_str(&file->text), STR("\n#ifdef")) == STR_NOT_FOUND)
      continue;
    file->is_incomplete = true;
    VEC_EACH (included, &file->includes)
      (*included)->is_incomplete = true;
  }
}

void td_files_name(TdFiles *set, const char *folder) {
  for (uint32_t i = 0; folder && i < set->files.count; i++) {
    TdFile *file = set->files.items[i];
    char *name = path_from(folder, file->path);
    file->source.name = arena_string(&set->arena, str_of(name));
    free(name);
  }
}

TdFileList td_closure(TdFiles *set, TdFile *file) {
  TdFileList closure = {0};
  file->visit = ++set->visits;
  vec_push(&closure, file);
  for (uint32_t i = 0; i < closure.count; i++) {
    VEC_EACH (included, &closure.items[i]->includes) {
      if ((*included)->visit != set->visits)
        vec_push(&closure, *included);
      (*included)->visit = set->visits;
    }
  }
  return closure;
}

void td_files_free(TdFiles *set) {
  VEC_EACH (file, &set->files) {
    free((*file)->path);
    buffer_free(&(*file)->text);
    strings_free(&(*file)->folders);
    vec_free(&(*file)->includes);
  }
  vec_free(&set->files);
  map_free(&set->by_path);
  arena_free(&set->arena);
}
