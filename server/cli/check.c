// `ir-lsp check`: verifies files and prints their diagnostics.
#include "base/os.h"
#include "base/parallel.h"
#include "base/trace.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/report.h"
#include "ir/read_rule.h"

typedef struct {
  const char *path;
  Project *project;
  Document *document; // while it is checked
  Buffer output, problem;
  bool has_errors;
} File;

typedef struct {
  const Language *language; // NULL goes by the extension
  Strings dialects;
  const char *toolchain;
  bool json, hints, werror;
  VEC(File) files;
} Check;

static bool read_arguments(Check *check, char **argv) {
  const Option options[] = {
      option_flag("--json", &check->json),
      option_flag("--hints", &check->hints),
      option_flag("--trace", &tracing),
      option_flag("--werror", &check->werror),
      option_language(&check->language),
      option_list("--dialect", "a file", &check->dialects),
      option_text("--toolchain", "a folder", &check->toolchain),
  };
  Operands paths = {0};
  bool valid = options_read("check", options, COUNT_OF(options), argv, &paths) &&
               input_accepts("check", &paths, check->language);
  if (valid)
    VEC_EACH (path, &paths)
      vec_push(&check->files, (File){.path = *path});
  vec_free(&paths);
  return valid;
}

typedef struct {
  const Check *check;
  File *file;
} FileJob;

static void read_and_report(void *context) {
  const FileJob *job = context;
  const Check *check = job->check;
  File *file = job->file;
  char *absolute = path_resolve(file->path);
  const Policy *policy = project_file_policy(&file->project->content, absolute);
  free(absolute);
  if (policy->silent)
    return;
  Document *document = input_read(file->path, check->language, file->project->dialects,
                                  check->toolchain, &file->problem);
  if (!document)
    return;
  file->document = document;
  document->policy = policy;
  document_update(document, NULL);
  const char *name = strcmp(file->path, "-") == 0 ? "<stdin>" : file->path;
  VEC_EACH (diagnostic, &document->diagnostics) {
    if (check->werror && diagnostic->severity == SEVERITY_WARNING)
      diagnostic->severity = SEVERITY_ERROR;
    file->has_errors |= diagnostic->severity == SEVERITY_ERROR;
    if (diagnostic->severity == SEVERITY_HINT && !check->hints)
      continue;
    if (check->json) {
      buffer_add_string(&file->output, file->output.size ? ",\n  " : "\n  ");
      report_json(name, document->text, diagnostic, &file->output);
    } else {
      report_text(name, document->text, diagnostic, &file->output);
    }
  }
}

static void check_file(void *context, size_t index, unsigned worker) {
  (void)worker;
  const Check *check = context;
  File *file = &check->files.items[index];
  bool had_memory = memory_try(read_and_report, &(FileJob){check, file});
  document_free(file->document);
  if (had_memory)
    return;
  set_running_check((RunningCheck){0});
  buffer_free(&file->output);
  buffer_format(&file->problem, "%s: there is not enough memory to check it\n", file->path);
}

static int print_results(const Check *check) {
  bool trouble = false, errors = false, printed = false;
  fputs(check->json ? "[" : "", stdout);
  VEC_EACH (file, &check->files) {
    if (file->problem.size > 0)
      print_problems(&file->problem);
    if (check->json && printed && file->output.size > 0)
      fputc(',', stdout);
    fputs(buffer_str(&file->output).data, stdout);
    printed |= file->output.size > 0;
    trouble |= file->problem.size > 0;
    errors |= file->has_errors;
  }
  if (check->json)
    fputs(printed ? "\n]\n" : "]\n", stdout);
  return trouble ? EXIT_TROUBLE : errors ? EXIT_FOUND_ERRORS : EXIT_SUCCESS;
}

int check_command(int argc, char **argv) {
  (void)argc;
  Check check = {0};
  Projects projects = {0};
  int code = EXIT_TROUBLE;
  if (read_arguments(&check, argv)) {
    VEC_EACH (file, &check.files)
      file->project = input_project(&projects, file->path, &check.dialects, &file->problem);
    parallel_for(check.files.count, 1, check_file, &check);
    code = print_results(&check);
  }
  VEC_EACH (file, &check.files) {
    project_release(file->project);
    buffer_free(&file->output);
    buffer_free(&file->problem);
  }
  projects_free(&projects);
  strings_free(&check.dialects);
  vec_free(&check.files);
  return code;
}
