// `ir-lsp format`: lays files out as their languages' printers do.
#include "features/format.h"
#include "base/os.h"
#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/options.h"

typedef struct {
  const char *path;
  Project *project;
  Buffer output, problem;
  bool is_unformatted;
} File;

typedef struct {
  const Language *language; // NULL goes by the extension
  Strings dialects;
  bool only_checks;
  VEC(File) files;
} Formatting;

static bool read_arguments(Formatting *formatting, char **argv) {
  const Option options[] = {
      option_flag("--check", &formatting->only_checks),
      option_language(&formatting->language),
      option_list("--dialect", "a file", &formatting->dialects),
  };
  Operands paths = {0};
  bool valid = options_read("format", options, COUNT_OF(options), argv, &paths) &&
               input_accepts("format", &paths, formatting->language);
  if (valid)
    VEC_EACH (path, &paths)
      vec_push(&formatting->files, (File){.path = *path});
  vec_free(&paths);
  return valid;
}

static void apply_edits(const Text *text, const Edits *edits, Buffer *out) {
  uint32_t copied = 0;
  VEC_EACH (edit, edits) {
    text_copy(text, (Span){copied, edit->span.start}, out);
    buffer_add_string(out, edit->text);
    copied = edit->span.end;
  }
  text_copy(text, (Span){copied, text_size(text)}, out);
}

static void rewrite(File *file, const Text *text, const Edits *edits) {
  Buffer content = {0};
  apply_edits(text, edits, &content);
  const char *error = os_replace_file(file->path, buffer_str(&content));
  if (error)
    buffer_format(&file->problem, "%s: %s\n", file->path, error);
  buffer_free(&content);
}

static void format_document(const Formatting *formatting, File *file, Document *document) {
  const Text *text = document->text;
  bool is_piped = strcmp(file->path, "-") == 0;
  Arena arena = {0};
  Edits edits = {0};
  document_update(document, NULL);
  format_lines(document, (FormatOptions){.span = {0, text_size(text)}}, &arena, &edits);
  file->is_unformatted = formatting->only_checks && edits.count > 0;
  if (file->is_unformatted)
    buffer_format(&file->output, "%s:%u: not formatted\n", is_piped ? "<stdin>" : file->path,
                  text_line_of(text, edits.items[0].span.start) + 1);
  else if (is_piped && !formatting->only_checks)
    apply_edits(text, &edits, &file->output);
  else if (edits.count > 0)
    rewrite(file, text, &edits);
  vec_free(&edits);
  arena_free(&arena);
}

static void format_file(void *context, size_t index, unsigned worker) {
  (void)worker;
  const Formatting *formatting = context;
  File *file = &formatting->files.items[index];
  Document *document =
      input_read_exactly(file->path, formatting->language, file->project->dialects, &file->problem);
  if (document)
    format_document(formatting, file, document);
  document_free(document);
}

static int print_results(const Formatting *formatting) {
  int code = EXIT_SUCCESS;
  VEC_EACH (file, &formatting->files) {
    print_problems(&file->problem);
    fwrite(buffer_str(&file->output).data, 1, file->output.size, stdout);
    if (file->problem.size > 0)
      code = EXIT_TROUBLE;
    else if (file->is_unformatted && code == EXIT_SUCCESS)
      code = EXIT_FOUND_ERRORS;
  }
  return code;
}

int format_command(int argc, char **argv) {
  (void)argc;
  Formatting formatting = {0};
  Projects projects = {0};
  int code = EXIT_TROUBLE;
  if (read_arguments(&formatting, argv)) {
    VEC_EACH (file, &formatting.files)
      file->project = input_project(&projects, file->path, &formatting.dialects, &file->problem);
    parallel_for(formatting.files.count, 1, format_file, &formatting);
    code = print_results(&formatting);
  }
  VEC_EACH (file, &formatting.files) {
    project_release(file->project);
    buffer_free(&file->output);
    buffer_free(&file->problem);
  }
  projects_free(&projects);
  strings_free(&formatting.dialects);
  vec_free(&formatting.files);
  return code;
}
