#include "cli/dialect.h"

#include "base/vec.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "languages/dialects.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MOST_DUMP_BYTES = 1024 * 1024 * 1024, CHUNK_BYTES = 65536 };

typedef struct {
  Operands inputs;
  Strings includes;
  const char *output, *tblgen;
  ImportOptions options;
} Arguments;

static int read_arguments(int argc, char **argv, Arguments *arguments) {
  if (argc < 2 || strcmp(argv[1], "import") != 0)
    return usage_error("expected `import` after `dialect`");
  const Option options[] = {
      option_text("-o", "a value", &arguments->output),
      option_list("-I", "a folder", &arguments->includes),
      option_text("--tblgen", "a program", &arguments->tblgen),
      option_flag("--facts-only", &arguments->options.facts_only),
      option_flag("--with-built-in", &arguments->options.with_built_in),
  };
  if (!options_read(NULL, options, COUNT_OF(options), argv + 1, &arguments->inputs))
    return EXIT_TROUBLE;
  return arguments->inputs.count ? 0 : usage_error("expected a file to import");
}

// Returns 0 or an errno value. The program's messages go straight to the user.
static int capture(const Operands *command, Buffer *output, int *status) {
  int ends[2];
  if (pipe(ends))
    return errno;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child;
  int error =
      posix_spawnp(&child, command->items[0], &actions, NULL, (char **)command->items, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  char chunk[CHUNK_BYTES];
  for (ssize_t size; !error && (size = read(ends[0], chunk, sizeof chunk)) > 0;)
    buffer_add(output, (Str){chunk, size});
  close(ends[0]);
  return error || waitpid(child, status, 0) == child ? error : errno;
}

static int run_tblgen(const Arguments *arguments, const char *input, Buffer *dump) {
  Operands command = {0};
  vec_push(&command, arguments->tblgen);
  vec_push(&command, "--dump-json");
  VEC_EACH (directory, &arguments->includes) {
    vec_push(&command, "-I");
    vec_push(&command, *directory);
  }
  vec_push(&command, input);
  vec_push(&command, NULL);
  int status = 0;
  int error = capture(&command, dump, &status);
  vec_free(&command);
  if (error)
    fprintf(stderr, "ir-lsp: cannot run %s: %s; name the program with --tblgen\n",
            arguments->tblgen, strerror(error));
  else if (status)
    fprintf(stderr,
            "ir-lsp: %s failed on %s\n"
            "It needs the build's -I folders, and must be as new as MLIR's files: see --tblgen.\n",
            arguments->tblgen, input);
  return error ? EXIT_TROUBLE : status ? EXIT_FOUND_ERRORS : 0;
}

static int read_input(const Arguments *arguments, const char *input, Buffer *dump) {
  bool is_source = str_ends_with(str_of(input), ".td");
  int error = !is_source            ? buffer_read_file(dump, input, MOST_DUMP_BYTES)
              : access(input, R_OK) ? errno
                                    : 0;
  if (error) {
    fprintf(stderr, "ir-lsp: %s: %s\n", input, strerror(error));
    return EXIT_TROUBLE;
  }
  return is_source ? run_tblgen(arguments, input, dump) : 0;
}

static int write_output(const char *path, Str text) {
  FILE *stream = path ? fopen(path, "w") : stdout;
  bool written = stream && fwrite(text.data, 1, text.size, stream) == text.size;
  if (stream && (path ? fclose(stream) : fflush(stream)) == 0 && written)
    return 0;
  fprintf(stderr, "ir-lsp: %s: %s\n", path ? path : "standard output", strerror(errno));
  return EXIT_TROUBLE;
}

static int convert(const Arguments *arguments, const Str *dumps) {
  Buffer file = {0};
  Buffer report = {0};
  int code = EXIT_FOUND_ERRORS;
  if (!dialects_import(dumps, arguments->inputs.count, arguments->options, &file, &report))
    fprintf(stderr, "ir-lsp: cannot import %s: %s\n",
            arguments->inputs.count == 1 ? arguments->inputs.items[0] : "the files", report.data);
  else if (!(code = write_output(arguments->output, buffer_str(&file))))
    fputs(report.data, stderr);
  buffer_free(&file);
  buffer_free(&report);
  return code;
}

static int import(const Arguments *arguments) {
  uint32_t count = arguments->inputs.count;
  Buffer *texts = xcalloc(count, sizeof *texts);
  Str *dumps = xcalloc(count, sizeof *dumps);
  int code = 0;
  for (uint32_t i = 0; !code && i < count; i++) {
    code = read_input(arguments, arguments->inputs.items[i], &texts[i]);
    dumps[i] = buffer_str(&texts[i]);
  }
  if (!code)
    code = convert(arguments, dumps);
  EACH (text, texts, count)
    buffer_free(text);
  free(texts);
  free(dumps);
  return code;
}

int dialect_command(int argc, char **argv) {
  Arguments arguments = {.tblgen = "llvm-tblgen"};
  int code = read_arguments(argc, argv, &arguments);
  if (!code)
    code = import(&arguments);
  vec_free(&arguments.inputs);
  strings_free(&arguments.includes);
  return code;
}
