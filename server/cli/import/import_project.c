// `ir-lsp dialect import FOLDER`: all dialects of a project.
#include "base/os.h"
#include "cli/commands.h"
#include "cli/import/import.h"
#include "cli/import/project_files.h"
#include "cli/import/stand_ins.h"

// A file to run TableGen on, unless another has brought it in by then.
typedef struct {
  TdFile *file;
  TdFileList closure;
  char *error; // why TableGen refused it, or NULL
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
  Buffer notes, problems;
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

static bool is_root(const Candidate *candidate) {
  return !candidate->file->included_as;
}

static int compare_candidates(const void *a, const void *b) {
  const Candidate *left = a;
  const Candidate *right = b;
  if (is_root(left) != is_root(right))
    return is_root(left) ? -1 : 1;
  if (left->closure.count != right->closure.count)
    return left->closure.count < right->closure.count ? 1 : -1;
  return strcmp(left->file->path, right->file->path);
}

// The roots come first. A fragment has its turn only if all that include it were refused.
static void list_candidates(ProjectImport *import) {
  TdFiles *files = &import->survey.files;
  td_files_link(files, &import->include_folders, false);
  VEC_EACH (file, &files->files) {
    Candidate candidate = {.file = *file, .closure = td_closure(files, *file)};
    if (uses_mlir(&candidate.closure))
      vec_push(&import->candidates, candidate);
    else
      vec_free(&candidate.closure);
  }
  vec_sort(&import->candidates, compare_candidates);
}

static void dump_candidate(ProjectImport *import, Candidate *candidate) {
  Strings folders = include_folders_for(&import->include_folders, &candidate->closure);
  Buffer output = {0};
  const char *path = candidate->file->path;
  if (tablegen_dump(&import->tablegen, &folders, path, &output) == TABLEGEN_DONE) {
    dumps_add(&import->dumps, &output, &candidate->closure);
  } else {
    Str error = tablegen_first_error(buffer_str(&output));
    candidate->error = xstrndup(error.data, error.size);
  }
  buffer_free(&output);
  strings_free(&folders);
}

static bool may_hold_unread_operations(const TdFileList *closure) {
  VEC_EACH (file, closure)
    if (!(*file)->was_read && str_find((*file)->source.text, STR("(ins")) != STR_NOT_FOUND)
      return true;
  return false;
}

// There are none if the file only lacked an include of MLIR's basic classes.
static void note_stand_ins(ProjectImport *import, const Candidate *candidate,
                           const Strings *names) {
  enum { MOST_NAMED = 4 };
  if (!names->count)
    return;
  buffer_format(&import->notes, "Read %s without what could not be found:",
                shown_path(import, candidate->file->path));
  for (uint32_t i = 0; i < names->count && i <= MOST_NAMED; i++)
    buffer_format(&import->notes, " %s", i < MOST_NAMED ? names->items[i] : "and more");
  buffer_add_char(&import->notes, '\n');
}

static void retry_with_stand_ins(ProjectImport *import, Candidate *candidate) {
  Strings folders = include_folders_for(&import->include_folders, &candidate->closure);
  StandIns used = {0};
  Buffer output = {0};
  if (dump_with_stand_ins(&import->tablegen, &folders, &candidate->closure, &used, &output)) {
    VEC_EACH (file, &candidate->closure)
      (*file)->is_incomplete |= used.lacks_files && !(*file)->was_read;
    dumps_add(&import->dumps, &output, &candidate->closure);
    note_stand_ins(import, candidate, &used.names);
    VEC_EACH (other, &import->candidates)
      if (other->error && strcmp(other->error, candidate->error) == 0 &&
          !may_hold_unread_operations(&other->closure))
        other->file->was_read = true; // all that matters of it
  }
  buffer_free(&output);
  strings_free(&used.names);
  strings_free(&folders);
}

static bool is_refused(const Candidate *candidate) {
  return is_root(candidate) && candidate->error && !candidate->file->was_read;
}

// A fragment need not make sense alone, but it may if it fails just as a root does.
static bool deserves_stand_ins(const ProjectImport *import, const Candidate *candidate) {
  if (!candidate->error || !may_hold_unread_operations(&candidate->closure))
    return false;
  VEC_EACH (root, &import->candidates)
    if (is_refused(root) && strcmp(root->error, candidate->error) == 0)
      return true;
  return false;
}

// Files that include the same broken one share an error.
static void note_refusals(ProjectImport *import) {
  for (uint32_t i = 0; i < import->candidates.count; i++) {
    const char *error = import->candidates.items[i].error;
    if (!is_refused(&import->candidates.items[i]))
      continue;
    EACH (other, import->candidates.items + i, import->candidates.count - i) {
      if (!is_refused(other) || strcmp(other->error, error) != 0)
        continue;
      buffer_format(&import->notes, "TableGen refused %s\n", shown_path(import, other->file->path));
      if (other->error != error) {
        free(other->error);
        other->error = NULL;
      }
    }
    buffer_format(&import->notes, "  %s\n", shown_path(import, error));
  }
}

// Editors read these lines. On a terminal, each takes the place of the one before.
static void dump_candidates(ProjectImport *import) {
  const char *line_end = os_is_terminal(stderr) ? "\033[K\r" : "\n";
  unsigned roots = 0;
  unsigned started = 0;
  VEC_EACH (candidate, &import->candidates)
    roots += is_root(candidate);
  VEC_EACH (candidate, &import->candidates) {
    if (candidate->file->was_read)
      continue;
    if (is_root(candidate))
      fprintf(stderr, "[%u/%u] %s%s", ++started, roots, shown_path(import, candidate->file->path),
              line_end);
    dump_candidate(import, candidate);
  }
  VEC_EACH (candidate, &import->candidates)
    if (deserves_stand_ins(import, candidate))
      retry_with_stand_ins(import, candidate);
  note_refusals(import);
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
                  import->dumps.texts.count ? buffer_str(&report).data
                                            : "TableGen refused every file");
    code = EXIT_FOUND_ERRORS;
  } else if (!project_files_write(import->folder, import->project,
                                  &import->arguments->include_folders, buffer_str(&file),
                                  &import->problems)) {
    code = EXIT_TROUBLE;
  }
  printf("%s%s", code ? "" : buffer_str(&report).data, buffer_str(&import->notes).data);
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
  VEC_EACH (candidate, &import.candidates) {
    vec_free(&candidate->closure);
    free(candidate->error);
  }
  vec_free(&import.candidates);
  buffer_free(&import.problems);
  buffer_free(&import.notes);
  dumps_free(&import.dumps);
  tablegen_free(&import.tablegen);
  survey_free(&import.survey);
  strings_free(&import.include_folders);
  cJSON_Delete(import.project);
  free(import.folder);
  return code;
}
