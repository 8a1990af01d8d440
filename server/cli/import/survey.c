#include "cli/import/survey.h"

#include "base/hash.h"
#include "base/os.h"

enum { MOST_BUILD_FILE_BYTES = 256 * 1024 * 1024 };

typedef struct {
  Survey *survey;
  Arena arena;
  Buffer *problems;
} Walk;

static const char *joined(Walk *walk, const char *folder, const char *name) {
  return arena_format(&walk->arena, "%s/%s", folder, name);
}

static bool has_file(const char *folder, const char *name) {
  char *path = path_join(folder, name);
  bool exists = os_file_status(path).kind == OS_FILE;
  free(path);
  return exists;
}

bool holds_mlir_headers(const char *folder) {
  return has_file(folder, "mlir/IR/OpBase.td");
}

static void add_resolved(Strings *list, const char *path) {
  char *resolved = path_resolve(path);
  if (resolved)
    strings_add_once(list, str_of(resolved));
  free(resolved);
}

static void note_headers(Walk *walk, const char *folder) {
  if (holds_mlir_headers(folder))
    add_resolved(&walk->survey->headers, folder);
}

static bool is_build(const char *folder) {
  return has_file(folder, "CMakeCache.txt") || has_file(folder, "tablegen_compile_commands.yml");
}

// What follows the first `key` in `*text`, up to one of the characters `ends`; or NULL.
static const char *next_value(Walk *walk, Str *text, const char *key, const char *ends) {
  size_t start = str_find(*text, str_of(key));
  if (start == STR_NOT_FOUND)
    return NULL;
  *text = str_from(*text, start + strlen(key));
  return arena_string(&walk->arena, (Str){text->data, strcspn(text->data, ends)});
}

// Empty if there is no such file.
static Buffer read_build_file(Walk *walk, const char *folder, const char *name) {
  Buffer text = {0};
  if (has_file(folder, name))
    buffer_read_file(&text, joined(walk, folder, name), MOST_BUILD_FILE_BYTES);
  return text;
}

// Of a line `NAME:TYPE=value` in CMake's cache, or NULL.
static const char *cache_value(Walk *walk, const char *build, const char *name) {
  Buffer cache = read_build_file(walk, build, "CMakeCache.txt");
  Str text = buffer_str(&cache);
  const char *line = next_value(walk, &text, arena_format(&walk->arena, "\n%s:", name), "\r\n");
  buffer_free(&cache);
  return line && strchr(line, '=') ? strchr(line, '=') + 1 : NULL;
}

// An LLVM that was installed or built in `prefix`.
static void note_llvm(Walk *walk, const char *prefix) {
  char *program = os_program_in(joined(walk, prefix, "bin"), "llvm-tblgen");
  if (program)
    add_resolved(&walk->survey->programs, program);
  free(program);
  note_headers(walk, joined(walk, prefix, "include"));
  const char *sources = cache_value(walk, prefix, "MLIR_SOURCE_DIR");
  if (sources)
    note_headers(walk, joined(walk, sources, "include"));
}

// LLVM's CMake files list the include folders of each file that they run TableGen on.
static void read_compile_commands(Walk *walk, const char *build) {
  Buffer commands = read_build_file(walk, build, "tablegen_compile_commands.yml");
  Str text = buffer_str(&commands);
  Map seen = {0};
  for (const char *path; (path = next_value(walk, &text, "filepath: \"", "\"\n"));) {
    const char *folders = next_value(walk, &text, "includes: \"", "\"\n");
    char *resolved = path_resolve(path);
    TdFile *file =
        resolved ? map_get(&walk->survey->files.by_path, hash_str(str_of(resolved)) | 1) : NULL;
    free(resolved);
    while (folders && *folders) {
      Str folder = {folders, strcspn(folders, ";")};
      folders += folder.size + (folders[folder.size] == ';');
      if (folder.size && !map_insert(&seen, hash_str(folder) | 1)->number++)
        note_headers(walk, arena_string(&walk->arena, folder));
      if (folder.size && file)
        strings_add_once(&file->folders, folder);
    }
  }
  map_free(&seen);
  buffer_free(&commands);
}

static void read_build(Walk *walk, const char *build) {
  read_compile_commands(walk, build);
  note_llvm(walk, build);
  static const char *const PACKAGES[] = {"MLIR_DIR", "LLVM_DIR"}; // each is PREFIX/lib/cmake/NAME
  EACH (name, PACKAGES, COUNT_OF(PACKAGES)) {
    const char *package = cache_value(walk, build, *name);
    if (package && path_is_absolute(package))
      note_llvm(walk, joined(walk, package, "../../.."));
  }
  const char *nested = cache_value(walk, build, "LLVM_BINARY_DIR");
  if (nested)
    note_llvm(walk, nested);
}

// With `source`, only the builds that were configured for that folder.
static void note_builds_in(Walk *walk, const char *folder, const char *source) {
  OsFolderEntries entries = {0};
  os_list_folder(folder, &entries);
  VEC_EACH (entry, &entries) {
    const char *path = joined(walk, folder, entry->name);
    if (entry->kind != OS_FOLDER || !strstr(entry->name, "build") || !is_build(path))
      continue;
    const char *home = source ? cache_value(walk, path, "CMAKE_HOME_DIRECTORY") : NULL;
    if (!source || (home && path_equal(home, source)))
      add_resolved(&walk->survey->builds, path);
  }
  os_folder_entries_free(&entries);
}

// Returns whether the folder holds the project's own sources, and not a build or a copy of LLVM.
static bool note_folder(Walk *walk, const char *folder) {
  if (is_build(folder)) {
    add_resolved(&walk->survey->builds, folder);
    return false;
  }
  if (holds_mlir_headers(joined(walk, folder, "mlir/include"))) {
    note_headers(walk, joined(walk, folder, "mlir/include"));
    note_builds_in(walk, folder, NULL);
    return false;
  }
  if (holds_mlir_headers(joined(walk, folder, "include"))) {
    note_llvm(walk, folder);
    return false;
  }
  return !holds_mlir_headers(folder);
}

// The tests of a TableGen backend define operations that no document has.
static bool is_lit_test(const char *path) {
  enum { HEAD_BYTES = 2048 };
  char head[HEAD_BYTES];
  FILE *stream = fopen(path, "rb");
  size_t size = stream ? fread(head, 1, sizeof head, stream) : 0;
  if (stream)
    fclose(stream);
  return str_find((Str){head, size}, STR("// RUN:")) != STR_NOT_FOUND;
}

static void walk_folders(Walk *walk, const char *root) {
  VEC(const char *) queue = {0};
  vec_push(&queue, root);
  for (uint32_t i = 0; i < queue.count; i++) {
    OsFolderEntries entries = {0};
    const char *cause = os_list_folder(queue.items[i], &entries);
    if (cause)
      buffer_format(walk->problems, "%s: %s\n", queue.items[i], cause);
    VEC_EACH (entry, &entries) {
      bool is_td = entry->kind == OS_FILE && (str_ends_with(str_of(entry->name), ".td") ||
                                              str_ends_with(str_of(entry->name), ".td.inc"));
      if (entry->name[0] == '.' || (!is_td && entry->kind != OS_FOLDER))
        continue;
      const char *path = joined(walk, queue.items[i], entry->name);
      if (is_td && !is_lit_test(path))
        td_files_add(&walk->survey->files, path, walk->problems);
      // A link may lead in a circle, or to a copy of the sources.
      else if (!is_td && note_folder(walk, path) && !entry->is_link)
        vec_push(&queue, path);
    }
    os_folder_entries_free(&entries);
  }
  vec_free(&queue);
}

void survey_project(Survey *survey, const char *folder, const Strings *builds, Buffer *problems) {
  Walk walk = {.survey = survey, .problems = problems};
  VEC_EACH (build, builds)
    add_resolved(&survey->builds, *build);
  if (is_build(folder))
    add_resolved(&survey->builds, folder);
  walk_folders(&walk, folder);
  note_builds_in(&walk, joined(&walk, folder, ".."), folder);
  // The headers that a build uses are a better choice than those that lie around.
  Strings found = survey->headers;
  survey->headers = (Strings){0};
  VEC_EACH (build, &survey->builds)
    read_build(&walk, *build);
  VEC_EACH (headers, &found)
    strings_add_once(&survey->headers, str_of(*headers));
  strings_free(&found);
  arena_free(&walk.arena);
}

void survey_free(Survey *survey) {
  td_files_free(&survey->files);
  strings_free(&survey->programs);
  strings_free(&survey->headers);
  strings_free(&survey->builds);
}
