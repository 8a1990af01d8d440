#include "cli/import/project_files.h"

#include "base/limits.h"
#include "base/os.h"
#include "workspace/project.h"

#define INCLUDE_FOLDERS "includeFolders"

static const char NO_AMENDMENTS[] =
    "{\n"
    "  \"comment\": \"Your changes to the imported dialects. An import leaves this file alone.\",\n"
    "  \"version\": 2,\n"
    "  \"directives\": {},\n"
    "  \"operations\": {}\n"
    "}\n";

static bool is_list_or_absent(const cJSON *project, const char *key) {
  const cJSON *list = cJSON_GetObjectItemCaseSensitive(project, key);
  return !list || cJSON_IsArray(list);
}

cJSON *project_json_read(const char *folder, Buffer *problems) {
  char *path = path_join(folder, PROJECT_FILE);
  cJSON *project = os_file_status(path).kind == OS_MISSING ? cJSON_CreateObject()
                                                           : project_file_parse(path, problems);
  if (project &&
      !(is_list_or_absent(project, "dialects") && is_list_or_absent(project, INCLUDE_FOLDERS))) {
    buffer_format(problems, "%s: dialects and " INCLUDE_FOLDERS " must be lists of paths\n", path);
    cJSON_Delete(project);
    project = NULL;
  }
  free(path);
  return project;
}

void project_json_include_folders(const cJSON *project, const char *folder, Strings *folders) {
  const cJSON *list = cJSON_GetObjectItemCaseSensitive(project, INCLUDE_FOLDERS);
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    if (cJSON_IsString(item))
      vec_push(folders, path_join(folder, item->valuestring));
  }
}

// Returns whether the list lacked it.
static bool list_path(cJSON *project, const char *key, const char *path, bool first) {
  cJSON *list = cJSON_GetObjectItemCaseSensitive(project, key);
  if (!list)
    list = cJSON_AddArrayToObject(project, key);
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    if (cJSON_IsString(item) && strcmp(item->valuestring, path) == 0)
      return false;
  }
  cJSON_InsertItemInArray(list, first ? 0 : cJSON_GetArraySize(list), cJSON_CreateString(path));
  return true;
}

// The user's own files come after the import, so that they win.
static bool update_project(const char *folder, cJSON *project, const Strings *include_folders) {
  bool changed = list_path(project, "dialects", IMPORTED_FILE, true);
  changed |= list_path(project, "dialects", AMENDMENTS_FILE, false);
  VEC_EACH (include, include_folders) {
    char *path = path_resolve(*include);
    if (path) {
      const char *inside = path_equal(folder, path) ? "." : path_inside(folder, path);
      changed |= list_path(project, INCLUDE_FOLDERS, inside ? inside : path, false);
    }
    free(path);
  }
  return changed;
}

static bool write_file(const char *folder, const char *name, Str text, Buffer *problems) {
  char *path = path_join(folder, name);
  char *parent = path_parent(path);
  const char *cause = os_make_folder(parent);
  if (!cause)
    cause = os_replace_file(path, text);
  if (cause)
    buffer_format(problems, "%s: %s\n", path, cause);
  free(parent);
  free(path);
  return !cause;
}

static bool write_project(const char *folder, const cJSON *project, Buffer *problems) {
  char *json = cJSON_Print(project);
  Buffer text = {0};
  buffer_format(&text, "%s\n", json);
  bool good = write_file(folder, PROJECT_FILE, buffer_str(&text), problems);
  buffer_free(&text);
  cJSON_free(json);
  return good;
}

bool project_files_write(const char *folder, cJSON *project, const Strings *include_folders,
                         Str dialects, Buffer *problems) {
  char *amendments = path_join(folder, AMENDMENTS_FILE);
  bool has_amendments = os_file_status(amendments).kind != OS_MISSING;
  free(amendments);
  os_hold_signals();
  bool good = write_file(folder, IMPORTED_FILE, dialects, problems);
  if (good && !has_amendments)
    good = write_file(folder, AMENDMENTS_FILE, STR(NO_AMENDMENTS), problems);
  if (good && update_project(folder, project, include_folders))
    good = write_project(folder, project, problems);
  os_release_signals();
  return good;
}
