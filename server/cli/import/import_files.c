// `ir-lsp dialect import FILE…`: the files that are named, into one dialect file.
#include "base/os.h"
#include "cli/commands.h"
#include "cli/import/import.h"

enum { MOST_DUMP_BYTES = 1024 * 1024 * 1024 };

typedef struct {
  const ImportArguments *arguments;
  TdFiles files;
  TableGen tablegen;
  Dumps dumps;
  Buffer amendments, problems;
} FileImport;

static bool is_source(const char *input) {
  return str_ends_with(str_of(input), ".td");
}

static bool read_whole(FileImport *import, const char *path, Buffer *text) {
  int error = buffer_read_file(text, path, MOST_DUMP_BYTES);
  if (error)
    buffer_format(&import->problems, "%s: %s\n", path, strerror(error));
  return !error;
}

// A program that the user names is run as it is, and says itself what it lacks.
static void choose_tablegen(FileImport *import) {
  const ImportArguments *arguments = import->arguments;
  TableGenWishes wishes = {arguments->tblgen, arguments->toolchain, &arguments->include_folders};
  Buffer ignored = {0};
  if (!tablegen_choose(&wishes, &(Survey){0}, &import->tablegen, &ignored))
    import->tablegen.program = xstrdup(arguments->tblgen ? arguments->tblgen : "llvm-tblgen");
  buffer_free(&ignored);
}

static int run_tablegen(FileImport *import, const char *input, const TdFileList *closure,
                        Buffer *records) {
  if (!import->tablegen.program)
    choose_tablegen(import);
  const char *program = import->tablegen.program;
  Strings folders = include_folders_for(&import->arguments->include_folders, closure);
  TableGenOutcome outcome = tablegen_dump(&import->tablegen, &folders, input, records);
  strings_free(&folders);
  switch (outcome) {
  case TABLEGEN_NOT_STARTED:
    buffer_format(&import->problems, "cannot run %s: %s; name the program with --tblgen\n", program,
                  records->data);
    return EXIT_TROUBLE;
  case TABLEGEN_REFUSED:
    fprintf(stderr,
            "%sir-lsp: %s failed on %s\n"
            "It needs the build's -I folders, and must be as new as MLIR's files: see --tblgen.\n",
            buffer_str(records).data, program, input);
    return EXIT_FOUND_ERRORS;
  case TABLEGEN_DONE:
    break;
  }
  return 0;
}

static int read_input(FileImport *import, const char *input) {
  Buffer records = {0};
  TdFileList closure = {0};
  int code = 0;
  if (is_source(input)) {
    TdFile *file = td_files_add(&import->files, input, &import->problems);
    closure = file ? td_closure(&import->files, file) : closure;
    code = file ? run_tablegen(import, input, &closure, &records) : EXIT_TROUBLE;
  } else if (!read_whole(import, input, &records)) {
    code = EXIT_TROUBLE;
  }
  if (!code)
    dumps_add(&import->dumps, &records, &closure);
  vec_free(&closure);
  buffer_free(&records);
  return code;
}

// The files beside those that were read may hold more of the same dialects.
static void add_neighbours(FileImport *import) {
  Strings folders = {0};
  VEC_EACH (file, &import->files.files) {
    char *folder = path_parent((*file)->path);
    strings_add_once(&folders, str_of(folder));
    free(folder);
  }
  Buffer ignored = {0};
  VEC_EACH (folder, &folders) {
    OsFolderEntries entries = {0};
    os_list_folder(*folder, &entries);
    VEC_EACH (entry, &entries) {
      char *path = path_join(*folder, entry->name);
      if (entry->kind == OS_FILE && is_source(path))
        td_files_add(&import->files, path, &ignored);
      free(path);
    }
    os_folder_entries_free(&entries);
  }
  buffer_free(&ignored);
  strings_free(&folders);
}

// A dialect file gives paths from its own folder.
static void name_sources(FileImport *import) {
  const char *output = import->arguments->output;
  char *parent = output ? path_parent(output) : NULL;
  char *folder = output ? path_resolve(parent ? parent : ".") : NULL;
  td_files_name(&import->files, folder);
  free(folder);
  free(parent);
}

static int write_output(FileImport *import, Str text) {
  const char *path = import->arguments->output;
  const char *cause = NULL;
  if (path)
    cause = os_replace_file(path, text);
  else
    fwrite(text.data, 1, text.size, stdout); // `main` reports a failure
  if (cause)
    buffer_format(&import->problems, "%s: %s\n", path, cause);
  return cause ? EXIT_TROUBLE : 0;
}

static int convert(FileImport *import) {
  const Operands *inputs = &import->arguments->inputs;
  Buffer file = {0};
  Buffer report = {0};
  int code = EXIT_FOUND_ERRORS;
  add_neighbours(import);
  name_sources(import);
  if (dumps_convert(&import->dumps, &import->files, &file, &report))
    code = write_output(import, buffer_str(&file));
  else
    buffer_format(&import->problems, "cannot import %s: %s\n",
                  inputs->count == 1 ? inputs->items[0] : "the files", buffer_str(&report).data);
  if (!code)
    fputs(buffer_str(&report).data, stderr);
  buffer_free(&file);
  buffer_free(&report);
  return code;
}

static int read_inputs(FileImport *import) {
  const ImportArguments *arguments = import->arguments;
  if (arguments->amendments && !read_whole(import, arguments->amendments, &import->amendments))
    return EXIT_TROUBLE;
  import->dumps.request.amendments = buffer_str(&import->amendments);
  VEC_EACH (input, &arguments->inputs)
    if (is_source(*input) && !td_files_add(&import->files, *input, &import->problems))
      return EXIT_TROUBLE;
  td_files_link(&import->files, &arguments->include_folders, true);
  int code = 0;
  for (uint32_t i = 0; !code && i < arguments->inputs.count; i++)
    code = read_input(import, arguments->inputs.items[i]);
  return code;
}

int import_files(const ImportArguments *arguments) {
  FileImport import = {.arguments = arguments,
                       .dumps.request = {.facts_only = arguments->facts_only,
                                         .with_built_in = arguments->with_built_in}};
  int code = read_inputs(&import);
  if (!code)
    code = convert(&import);
  print_problems(&import.problems);
  buffer_free(&import.problems);
  buffer_free(&import.amendments);
  dumps_free(&import.dumps);
  tablegen_free(&import.tablegen);
  td_files_free(&import.files);
  return code;
}
