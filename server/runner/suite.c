#include "runner/suite.h"

#include "base/limits.h"
#include "base/os.h"
#include "lit/words.h"

// How far above a suite's folder its project's builds are looked for.
enum { MOST_LEVELS_UP = 4 };

static bool has_file(const char *folder, const char *name) {
  char *path = path_join(folder, name);
  bool found = os_file_status(path).kind == OS_FILE;
  free(path);
  return found;
}

static bool has_site_config(const char *folder) {
  return has_file(folder, "lit.site.cfg.py") || has_file(folder, "lit.site.cfg");
}

static bool has_config(const char *folder) {
  return has_file(folder, "lit.cfg.py") || has_file(folder, "lit.cfg") || has_site_config(folder);
}

// CMake has to fill in a template before lit can read such a suite.
static bool needs_build(const char *folder) {
  return !has_site_config(folder) &&
         (has_file(folder, "lit.site.cfg.py.in") || has_file(folder, "lit.site.cfg.in"));
}

static void go_up(char **folder) {
  char *parent = path_parent(*folder);
  free(*folder);
  *folder = parent;
}

// The folder of sources that `build` was configured from, or NULL.
static char *sources_of(const char *build) {
  char *path = path_join(build, "CMakeCache.txt");
  Buffer cache = {0};
  char *sources = NULL;
  if (os_file_status(path).kind == OS_FILE)
    buffer_read_file(&cache, path, LIMIT_JSON_BYTES);
  for (Str rest = buffer_str(&cache); rest.size > 0 && !sources;) {
    Str line = str_trim(take_until(&rest, '\n'));
    if (!take_text(&line, "CMAKE_HOME_DIRECTORY:INTERNAL="))
      continue;
    char *written = xstrndup(line.data, line.size);
    sources = path_resolve(written);
    free(written);
  }
  buffer_free(&cache);
  free(path);
  return sources;
}

// Where a build has the suite's folder: in the same place as the sources have it, or under `tools`
// for a project that is built along with LLVM.
static char *place_in_build(const char *build, const char *sources, const char *suite) {
  const char *inside = path_inside(sources, suite);
  if (inside)
    return path_join(build, inside);
  char *project = path_parent(suite);
  Buffer place = {0};
  buffer_format(&place, "%s/tools/%s/%s", build, project ? path_name(project) : "",
                path_name(suite));
  free(project);
  return buffer_take(&place);
}

typedef struct {
  const char *folder; // of the suite
  const char *test;   // relative to that
  TestSuite found;
} Search;

static void try_build(Search *search, const char *build) {
  char *sources = search->found.build ? NULL : sources_of(build);
  if (!sources)
    return;
  char *place = place_in_build(build, sources, search->folder);
  if (has_site_config(place))
    search->found = (TestSuite){xstrdup(build), path_join(place, search->test)};
  free(place);
  free(sources);
}

static void try_builds_in(Search *search, const char *folder, bool goes_deeper) {
  OsFolderEntries entries = {0};
  os_list_folder(folder, &entries);
  VEC_EACH (entry, &entries) {
    if (entry->kind != OS_FOLDER)
      continue;
    char *path = path_join(folder, entry->name);
    try_build(search, path);
    // Presets make `build/debug` and the like.
    if (goes_deeper && (strstr(entry->name, "build") || strcmp(entry->name, "out") == 0))
      try_builds_in(search, path, false);
    free(path);
  }
  os_folder_entries_free(&entries);
}

static void try_toolchain(Search *search, const char *toolchain) {
  try_build(search, toolchain);
  char *parent = path_parent(toolchain);
  if (parent)
    try_build(search, parent);
  free(parent);
}

// A build outside the repository may be somebody else's, so the search ends at its root.
static void try_builds_above(Search *search) {
  char *folder = path_parent(search->folder);
  for (int level = 0; folder && level < MOST_LEVELS_UP; level++, go_up(&folder)) {
    char *git = path_join(folder, ".git");
    bool is_root = os_file_status(git).kind != OS_MISSING;
    free(git);
    if (is_root || has_file(folder, "CMakeLists.txt"))
      try_builds_in(search, folder, true);
    if (is_root)
      break;
  }
  free(folder);
}

TestSuite test_suite_find(const char *path, const char *toolchain) {
  char *resolved = path_resolve(path);
  char *folder = resolved ? path_parent(resolved) : NULL;
  while (folder && !has_config(folder))
    go_up(&folder);
  Search search = {.folder = folder};
  if (folder) {
    search.test = path_inside(folder, resolved);
    if (toolchain)
      try_toolchain(&search, toolchain);
    try_builds_above(&search);
    if (!search.found.lit_path && !needs_build(folder))
      search.found.lit_path = xstrdup(resolved);
  }
  free(folder);
  free(resolved);
  return search.found;
}

void test_suite_free(TestSuite *suite) {
  free(suite->build);
  free(suite->lit_path);
}
