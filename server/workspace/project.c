#include "workspace/project.h"

#include "base/os.h"

// "" if there is none.
static char *find_project_file(const char *document_path) {
  char *folder = document_path ? path_parent(document_path) : NULL;
  while (folder) {
    char *path = path_join(folder, PROJECT_FILE);
    char *parent = path_parent(folder);
    free(folder);
    folder = parent;
    if (os_file_status(path).kind == OS_FILE) {
      free(folder);
      return path;
    }
    free(path);
  }
  return xstrdup("");
}

static uint64_t stamp_file(uint64_t stamp, const char *path) {
  return hash_combine(hash_combine(stamp, hash_str(str_of(path))), os_file_status(path).stamp);
}

static uint64_t stamp_files(uint64_t stamp, const Strings *paths) {
  VEC_EACH (path, paths)
    stamp = stamp_file(stamp, *path);
  return stamp;
}

// Reading a pipe or a device might never end.
static void add_readable(Strings *borrowed, const Strings *paths, Buffer *problems) {
  VEC_EACH (path, paths) {
    OsFileKind kind = os_file_status(*path).kind;
    if (kind != OS_MISSING && kind != OS_FILE)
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
    project_file_read(&project->content, file, problems);
  project->stamp =
      stamp_files(stamp_files(project->stamp, &project->content.dialects), own_dialects);
  Strings paths = {0};
  add_readable(&paths, &project->content.dialects, problems);
  add_readable(&paths, own_dialects, problems);
  uint32_t version = project->content.mlir_version;
  if (paths.count > 0 || version) {
    project->dialects = dialects_load((const char *const *)paths.items, paths.count, version);
    for (uint32_t i = 0; i < dialects_problem_count(project->dialects); i++)
      buffer_format(problems, "%s\n", dialects_problem(project->dialects, i));
  }
  vec_free(&paths);
  return project;
}

static bool is_current(const Project *project, const Strings *own_dialects) {
  uint64_t stamp = stamp_files(stamp_file(0, project->file), &project->content.dialects);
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
  project_file_free(&project->content);
  free(project->file);
  free(project);
}
