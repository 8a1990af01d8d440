#include "cli/commands.h"
#include "cli/dialect.h"
#include "languages/languages.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
  const char *name;
  int (*run)(int argc, char **argv);
  const char *usage, *summary;
} Command;

static const Command SERVE = {NULL, serve_command, "[--stdio] [--verifier LANGUAGE=PROGRAM]...",
                              "Speak the Language Server Protocol on standard input and output."};

static const Command COMMANDS[] = {
    {"check", check_command, "check [--language ID] [--dialect FILE]... [--hints] [--json] FILE...",
     "Verify files, or - for standard input. Exits with 1 if they have errors."},
    {"cfg", cfg_command,
     "cfg FILE --function NAME [--graph cfg|dominators|post-dominators]\n"
     "             [--format dot|json] [--language ID]",
     "Print a function's control-flow graph or one of its trees."},
    {"dialect", dialect_command,
     "dialect import FILE.td... [-I DIR]... [-o FILE] [--tblgen PROGRAM] [--facts-only]",
     "Turn an MLIR dialect's TableGen definitions into a dialect file."},
};

static void print_usage(const Command *command) {
  printf("  ir-lsp %s\n      %s\n", command->usage, command->summary);
}

static int print_help(void) {
  puts("A language server and verifier for compiler IR.\n\nUsage:");
  print_usage(&SERVE);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    print_usage(&COMMANDS[i]);
  puts("  ir-lsp --help | --version\n\nLanguages:");
  for (const Language *const *language = LANGUAGES; *language; language++) {
    printf("  %-12s", (*language)->id);
    for (const char *const *extension = (*language)->extensions; *extension; extension++)
      printf(" %s", *extension);
    putchar('\n');
  }
  return EXIT_SUCCESS;
}

static int run(int argc, char **argv) {
  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
    if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
      return print_help();
    if (strcmp(argv[i], "--version") == 0) {
      puts("ir-lsp " IR_LSP_VERSION);
      return EXIT_SUCCESS;
    }
  }
  for (size_t i = 0; argc > 1 && i < COUNT_OF(COMMANDS); i++)
    if (strcmp(argv[1], COMMANDS[i].name) == 0)
      return COMMANDS[i].run(argc - 1, argv + 1);
  return SERVE.run(argc, argv);
}

int main(int argc, char **argv) {
  int code = run(argc, argv);
  if (fflush(stdout) == 0 && !ferror(stdout))
    return code;
  fprintf(stderr, "ir-lsp: cannot write the output: %s\n", strerror(errno));
  return EXIT_TROUBLE;
}
