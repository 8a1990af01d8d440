// `ir-lsp dialect import FOLDER`: all dialects of a project.
#include "base/os.h"
#include "cli/commands.h"
#include "cli/import/import.h"
#include "cli/import/project_files.h"

// A file to run TableGen on, unless another has brought it in by then.
typedef struct {
  TdFile *file;
  TdFileList closure;
} Candidate;

typedef struct {
  const ImportArguments *arguments;
  char *folder;
  cJSON *project;
  Strings include_folders; // the user's
  Survey survey;
  TableGen tablegen;
  VEC(Candidate) candidates;
  Dumps dumps;
  Buffer refusals, problems;
} ProjectImport;

static const char *shown_path(const ProjectImport *import, const char *path) {
  const char *inside = path_inside(import->folder, path);
  return inside && *inside ? inside : path;
}

static bool uses_mlir(const TdFileList *closure) {
  VEC_EACH (file, closure)
    if ((*file)->includes_mlir)
      return true;
  return false;
}

static int compare_candidates(const void *a, const void *b) {
  const Candidate *left = a;
  const Candidate *right = b;
  if (left->file->is_included != right->file->is_included)
    return left->file->is_included ? 1 : -1;
  if (left->closure.count != right->closure.count)
    return left->closure.count < right->closure.count ? 1 : -1;
  return strcmp(left->file->path, right->file->path);
}

// The roots come first. A fragment has its turn only if all that include it were refused.
static void list_candidates(ProjectImport *import) {
  TdFiles *files = &import->survey.files;
  td_files_link(files, &import->include_folders, false);
  VEC_EACH (file, &files->files) {
    Candidate candidate = {*file, td_closure(files, *file)};
    if (uses_mlir(&candidate.closure))
      vec_push(&import->candidates, candidate);
    else
      vec_free(&candidate.closure);
  }
  vec_sort(&import->candidates, compare_candidates);
}

// The folders of all files in the closure, other than MLIR's, which come last.
static Strings include_folders_for(const ProjectImport *import, const TdFileList *closure) {
  Strings folders = {0};
  VEC_EACH (folder, &import->include_folders)
    strings_add_once(&folders, str_of(*folder));
  VEC_EACH (file, closure)
    VEC_EACH (folder, &(*file)->folders)
      if (!holds_mlir_headers(*folder))
        strings_add_once(&folders, str_of(*folder));
  return folders;
}

// TableGen starts with the chain of includes.
static Str first_error(Str messages) {
  size_t start = str_find(messages, STR("error: "));
  if (start == STR_NOT_FOUND)
    start = 0;
  while (start && messages.data[start - 1] != '\n')
    start--;
  messages = str_from(messages, start);
  return (Str){messages.data, strcspn(messages.data, "\r\n")};
}

static void dump_candidate(ProjectImport *import, const Candidate *candidate) {
  Strings folders = include_folders_for(import, &candidate->closure);
  Buffer output = {0};
  const char *path = candidate->file->path;
  if (tablegen_dump(&import->tablegen, &folders, path, &output) == TABLEGEN_DONE) {
    dumps_add(&import->dumps, &output, &candidate->closure);
  } else if (!candidate->file->is_included) { // a fragment need not make sense alone
    Str error = first_error(buffer_str(&output));
    buffer_format(&import->refusals, "TableGen refused %s\n  %.*s\n", shown_path(import, path),
                  STR_ARG(error));
  }
  buffer_free(&output);
  strings_free(&folders);
}

// Editors read these lines. On a terminal, each takes the place of the one before.
static void dump_candidates(ProjectImport *import) {
  const char *line_end = os_is_terminal(stderr) ? "\033[K\r" : "\n";
  unsigned roots = 0;
  unsigned started = 0;
  VEC_EACH (candidate, &import->candidates)
    roots += !candidate->file->is_included;
  VEC_EACH (candidate, &import->candidates) {
    if (candidate->file->was_read)
      continue;
    if (!candidate->file->is_included)
      fprintf(stderr, "[%u/%u] %s%s", ++started, roots, shown_path(import, candidate->file->path),
              line_end);
    dump_candidate(import, candidate);
  }
  fputs(os_is_terminal(stderr) ? line_end : "", stderr);
}

static void print_choices(const ProjectImport *import) {
  VEC_EACH (build, &import->survey.builds)
    printf("Build: %s\n", shown_path(import, *build));
  printf("TableGen: %s\nMLIR headers: %s\n", shown_path(import, import->tablegen.program),
         shown_path(import, import->tablegen.headers));
  // Those that only serve the includes of a file's own folder would swamp the others.
  Strings folders = {0};
  VEC_EACH (candidate, &import->candidates) {
    char *own = path_parent(candidate->file->path);
    VEC_EACH (folder, &candidate->file->folders) {
      char *path = candidate->file->includes.count ? path_resolve(*folder) : NULL;
      if (path && !path_equal(path, own) && !holds_mlir_headers(path))
        strings_add_once(&folders, str_of(path));
      free(path);
    }
    free(own);
  }
  VEC_EACH (folder, &folders)
    printf("Include folder: %s\n",
           path_equal(*folder, import->folder) ? "." : shown_path(import, *folder));
  strings_free(&folders);
  fflush(stdout);
}

static int convert(ProjectImport *import) {
  char *base = path_join(import->folder, IMPORT_FOLDER);
  td_files_name(&import->survey.files, base);
  free(base);
  Buffer file = {0};
  Buffer report = {0};
  int code = 0;
  if (!dumps_convert(&import->dumps, &import->survey.files, &file, &report)) {
    buffer_format(&import->problems, "cannot import %s: %s\n", import->folder,
                  buffer_str(&report).data);
    code = EXIT_FOUND_ERRORS;
  } else if (!project_files_write(import->folder, import->project,
                                  &import->arguments->include_folders, buffer_str(&file),
                                  &import->problems)) {
    code = EXIT_TROUBLE;
  }
  printf("%s%s", code ? "" : buffer_str(&report).data, buffer_str(&import->refusals).data);
  if (!code)
    puts("Wrote " IMPORTED_FILE ". Your own changes go in " AMENDMENTS_FILE ".");
  buffer_free(&file);
  buffer_free(&report);
  return code;
}

static int run(ProjectImport *import) {
  const ImportArguments *arguments = import->arguments;
  import->project = project_json_read(import->folder, &import->problems);
  if (!import->project)
    return EXIT_TROUBLE;
  VEC_EACH (folder, &arguments->include_folders)
    vec_push(&import->include_folders, xstrdup(*folder));
  project_json_include_folders(import->project, import->folder, &import->include_folders);
  survey_project(&import->survey, import->folder, &arguments->builds, &import->problems);
  list_candidates(import);
  if (!import->candidates.count) {
    buffer_format(&import->problems, "%s has no .td file that includes MLIR's\n", import->folder);
    return EXIT_FOUND_ERRORS;
  }
  TableGenWishes wishes = {arguments->tblgen, arguments->toolchain, &import->include_folders};
  Buffer why_not = {0};
  bool has_tablegen = tablegen_choose(&wishes, &import->survey, &import->tablegen, &why_not);
  if (!has_tablegen)
    buffer_add(&import->problems, buffer_str(&why_not));
  buffer_free(&why_not);
  if (!has_tablegen)
    return EXIT_TROUBLE;
  print_choices(import);
  dump_candidates(import);
  return convert(import);
}

int import_project(const ImportArguments *arguments) {
  ProjectImport import = {.arguments = arguments,
                          .folder = path_resolve(arguments->inputs.items[0]),
                          .dumps.request = {.facts_only = arguments->facts_only,
                                            .with_built_in = arguments->with_built_in,
                                            .whole_project = true}};
  int code = import.folder ? run(&import) : EXIT_TROUBLE;
  print_problems(&import.problems);
  VEC_EACH (candidate, &import.candidates)
    vec_free(&candidate->closure);
  vec_free(&import.candidates);
  buffer_free(&import.problems);
  buffer_free(&import.refusals);
  dumps_free(&import.dumps);
  tablegen_free(&import.tablegen);
  survey_free(&import.survey);
  strings_free(&import.include_folders);
  cJSON_Delete(import.project);
  free(import.folder);
  return code;
}
