#include "workspace/project.h"

#include "base/limits.h"

#include <errno.h>
#include <uv.h>

static int stat_path(const char *path, uv_stat_t *status) {
  uv_fs_t request;
  int error = uv_fs_stat(NULL, &request, path, NULL);
  *status = error ? (uv_stat_t){0} : request.statbuf;
  uv_fs_req_cleanup(&request);
  return error;
}

static char *find_project_file(const char *document_path) {
  Buffer path = {0};
  buffer_add_string(&path, document_path ? document_path : "");
  for (size_t end = path.size; end > 0; end--) {
    if (path.data[end - 1] != '/')
      continue;
    buffer_truncate(&path, end);
    buffer_add(&path, STR(".ir-lsp.json"));
    uv_stat_t status;
    if (stat_path(path.data, &status) == 0 && S_ISREG(status.st_mode))
      return buffer_take(&path);
  }
  buffer_truncate(&path, 0);
  return buffer_take(&path);
}

static uint64_t stamp_file(uint64_t stamp, const char *path) {
  uv_stat_t status;
  stat_path(path, &status);
  uint64_t facts[] = {hash_str(str_of(path)), status.st_ino, status.st_size,
                      (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
  EACH (fact, facts + 0, COUNT_OF(facts))
    stamp = hash_combine(stamp, *fact);
  return stamp;
}

static uint64_t stamp_files(uint64_t stamp, const Strings *paths) {
  VEC_EACH (path, paths)
    stamp = stamp_file(stamp, *path);
  return stamp;
}

static void read_project_file(Project *project, Buffer *problems) {
  Buffer content = {0};
  Buffer problem = {0};
  int error = buffer_read_file(&content, project->file, LIMIT_JSON_BYTES);
  cJSON *json = error ? NULL : cJSON_ParseWithOpts(buffer_str(&content).data, NULL, true);
  char *directory = xstrndup(project->file, (size_t)(strrchr(project->file, '/') - project->file));
  if (error)
    buffer_format(&problem, "%s\n", strerror(error));
  else if (!cJSON_IsObject(json))
    buffer_format(&problem, "%s\n", json ? "expected a JSON object" : "not valid JSON");
  else
    settings_read_dialects(&project->listed, json, directory, &problem);
  if (problem.size > 0)
    buffer_format(problems, "%s: %s", project->file, problem.data);
  free(directory);
  cJSON_Delete(json);
  buffer_free(&problem);
  buffer_free(&content);
}

// Reading a pipe or a device might never end.
static void add_readable(Strings *borrowed, const Strings *paths, Buffer *problems) {
  VEC_EACH (path, paths) {
    uv_stat_t status;
    if (stat_path(*path, &status) == 0 && !S_ISREG(status.st_mode))
      buffer_format(problems, "%s: not a regular file\n", *path);
    else
      vec_push(borrowed, *path);
  }
}

// Each file is stamped before it is read, so that a change meanwhile is noticed later.
static Project *project_load(char *file, const Strings *own_dialects, Buffer *problems) {
  Project *project = xcalloc(1, sizeof *project);
  *project = (Project){.file = file, .stamp = stamp_file(0, file), .holders = 1};
  if (*file)
    read_project_file(project, problems);
  project->stamp = stamp_files(stamp_files(project->stamp, &project->listed), own_dialects);
  Strings paths = {0};
  add_readable(&paths, &project->listed, problems);
  add_readable(&paths, own_dialects, problems);
  if (paths.count > 0) {
    project->dialects = dialects_load((const char *const *)paths.items, paths.count);
    for (uint32_t i = 0; i < dialects_problem_count(project->dialects); i++)
      buffer_format(problems, "%s\n", dialects_problem(project->dialects, i));
  }
  vec_free(&paths);
  return project;
}

static bool is_current(const Project *project, const Strings *own_dialects) {
  uint64_t stamp = stamp_files(stamp_file(0, project->file), &project->listed);
  return stamp_files(stamp, own_dialects) == project->stamp;
}

Project *projects_find(Projects *projects, const char *path, const Strings *own_dialects,
                       Buffer *problems) {
  char *file = find_project_file(path);
  VEC_EACH (known, projects) {
    if (strcmp((*known)->file, file) != 0)
      continue;
    if (is_current(*known, own_dialects)) {
      free(file);
    } else {
      project_release(*known);
      *known = project_load(file, own_dialects, problems);
    }
    return project_hold(*known);
  }
  vec_push(projects, project_load(file, own_dialects, problems));
  return project_hold(vec_last(projects));
}

void projects_sweep(Projects *projects) {
  uint32_t kept = 0;
  VEC_EACH (project, projects) {
    if ((*project)->holders > 1)
      projects->items[kept++] = *project;
    else
      project_release(*project);
  }
  projects->count = kept;
}

void projects_free(Projects *projects) {
  VEC_EACH (project, projects)
    project_release(*project);
  vec_free(projects);
}

Project *project_hold(Project *project) {
  project->holders++;
  return project;
}

void project_release(Project *project) {
  if (!project || --project->holders > 0)
    return;
  dialects_free(project->dialects);
  strings_free(&project->listed);
  free(project->file);
  free(project);
}
