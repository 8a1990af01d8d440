#include "cli/import/tablegen.h"

#include "base/os.h"

#define PROGRAM "llvm-tblgen"

enum { MOST_SECONDS = 600 };

TableGenOutcome tablegen_dump(const TableGen *tablegen, const Strings *include_folders,
                              const char *path, Buffer *output) {
  VEC(const char *) arguments = {0};
  vec_push(&arguments, tablegen->program);
  vec_push(&arguments, "--dump-json");
  VEC_EACH (folder, include_folders) {
    vec_push(&arguments, "-I");
    vec_push(&arguments, *folder);
  }
  if (tablegen->headers) {
    vec_push(&arguments, "-I");
    vec_push(&arguments, tablegen->headers);
  }
  vec_push(&arguments, path);
  vec_push(&arguments, NULL);
  OsProgramResult result =
      os_run_program(&(OsProgramCall){.arguments = arguments.items, .seconds = MOST_SECONDS});
  vec_free(&arguments);
  TableGenOutcome outcome = result.succeeded     ? TABLEGEN_DONE
                            : result.not_started ? TABLEGEN_NOT_STARTED
                                                 : TABLEGEN_REFUSED;
  if (result.not_started)
    buffer_add_string(output, result.not_started);
  else if (result.timed_out)
    buffer_format(output, "it took more than %d seconds\n", MOST_SECONDS);
  else
    buffer_add(output, buffer_str(result.succeeded ? &result.output : &result.errors));
  os_program_result_free(&result);
  return outcome;
}

// TableGen starts with the chain of includes.
Str tablegen_first_error(Str messages) {
  size_t start = str_find(messages, STR("error: "));
  if (start == STR_NOT_FOUND)
    start = 0;
  while (start && messages.data[start - 1] != '\n')
    start--;
  messages = str_from(messages, start);
  return (Str){messages.data, strcspn(messages.data, "\r\n")};
}

// The 22 of `llvm-tblgen-22`.
static unsigned long version_of(const char *path) {
  const char *suffix = path_name(path) + strlen(PROGRAM);
  return *suffix == '-' ? strtoul(suffix + 1, NULL, 10) : 0;
}

static int compare_versions(const void *a, const void *b) {
  unsigned long left = version_of(*(char *const *)a);
  unsigned long right = version_of(*(char *const *)b);
  return (left < right) - (left > right);
}

// The plain name first, as that is the user's choice, and then the versions from the newest down.
static void add_programs_in(const char *const *folders, Strings *programs) {
  Strings versions = {0};
  for (; *folders; folders++) {
    char *plain = os_program_in(*folders, PROGRAM);
    if (plain)
      strings_add_once(programs, str_of(plain));
    free(plain);
    OsFolderEntries entries = {0};
    os_list_folder(*folders, &entries);
    VEC_EACH (entry, &entries) {
      bool has_version = str_starts_with(str_of(entry->name), PROGRAM) && version_of(entry->name);
      char *path = has_version ? os_program_in(*folders, entry->name) : NULL;
      if (path)
        vec_push(&versions, path);
    }
    os_folder_entries_free(&entries);
  }
  vec_sort(&versions, compare_versions);
  VEC_EACH (path, &versions)
    strings_add_once(programs, str_of(*path));
  strings_free(&versions);
}

// The headers that were installed with the program, which the caller frees, or NULL.
static char *headers_beside(const char *program) {
  char *path = path_name(program) == program ? NULL : path_resolve(program);
  for (const char *const *folder = os_path_folders(); !path && *folder; folder++) {
    char *found = path_name(program) == program ? os_program_in(*folder, program) : NULL;
    path = found ? path_resolve(found) : NULL;
    free(found);
  }
  char *bin = path ? path_parent(path) : NULL;
  char *include = bin ? path_join(bin, "../include") : NULL;
  char *headers = include && holds_mlir_headers(include) ? path_resolve(include) : NULL;
  free(include);
  free(bin);
  free(path);
  return headers;
}

static void add_headers_beside(const Strings *programs, Strings *headers) {
  VEC_EACH (program, programs) {
    char *folder = headers_beside(*program);
    if (folder)
      strings_add_once(headers, str_of(folder));
    free(folder);
  }
}

static void add_all(const Strings *strings, Strings *to) {
  VEC_EACH (string, strings)
    strings_add_once(to, str_of(*string));
}

static void list_candidates(const TableGenWishes *wishes, const Survey *survey, Strings *programs,
                            Strings *headers) {
  if (wishes->program) {
    strings_add_once(programs, str_of(wishes->program));
  } else if (wishes->toolchain) {
    char *bin = path_join(wishes->toolchain, "bin");
    add_programs_in((const char *const[]){wishes->toolchain, bin, NULL}, programs);
    free(bin);
  }
  VEC_EACH (folder, wishes->include_folders)
    if (holds_mlir_headers(*folder))
      strings_add_once(headers, str_of(*folder));
  add_all(&survey->headers, headers);
  if (!wishes->program) {
    add_all(&survey->programs, programs);
    add_programs_in(os_path_folders(), programs);
  }
  add_headers_beside(programs, headers);
}

// MLIR's files use the newest TableGen of their time, so an older one stops at the first of them.
static bool can_read(const TableGen *tablegen, Buffer *problem) {
  char *path = path_join(tablegen->headers, "mlir/IR/OpBase.td");
  Buffer output = {0};
  TableGenOutcome outcome = tablegen_dump(tablegen, &(Strings){0}, path, &output);
  if (outcome == TABLEGEN_NOT_STARTED)
    buffer_format(problem, "cannot run %s: %s\n", tablegen->program, output.data);
  else if (outcome == TABLEGEN_REFUSED)
    buffer_format(problem, "%s cannot read the headers in %s\n", tablegen->program,
                  tablegen->headers);
  buffer_free(&output);
  free(path);
  return outcome == TABLEGEN_DONE;
}

static bool find_pair(const Strings *programs, const Strings *headers, TableGen *chosen,
                      Buffer *problem) {
  VEC_EACH (folder, headers) {
    VEC_EACH (program, programs) {
      if (can_read(&(TableGen){*program, *folder}, problem)) {
        *chosen = (TableGen){xstrdup(*program), xstrdup(*folder)};
        return true;
      }
    }
  }
  return false;
}

bool tablegen_choose(const TableGenWishes *wishes, const Survey *survey, TableGen *chosen,
                     Buffer *problem) {
  Strings programs = {0};
  Strings headers = {0};
  list_candidates(wishes, survey, &programs, &headers);
  bool found = find_pair(&programs, &headers, chosen, problem);
  if (!programs.count)
    buffer_add_string(problem, "found no " PROGRAM " in a build of the project or in PATH\n");
  else if (!headers.count)
    buffer_format(problem,
                  "found no MLIR headers (mlir/IR/OpBase.td) in the project or beside %s\n",
                  programs.items[0]);
  if (!found)
    buffer_add_string(problem, "build the project, install LLVM and MLIR's development files, or "
                               "name them with --build, --toolchain, --tblgen or -I\n");
  strings_free(&programs);
  strings_free(&headers);
  return found;
}

void tablegen_free(TableGen *tablegen) {
  free(tablegen->program);
  free(tablegen->headers);
}
