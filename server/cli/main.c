#include "base/library_memory.h"
#include "base/os.h"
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

static const Command SERVE = {NULL, serve_command,
                              "[--stdio] [--trace] [--verifier LANGUAGE=PROGRAM]...",
                              "Speak the Language Server Protocol on standard input and output."};

static const Command COMMANDS[] = {
    {"check", check_command,
     "check [--language ID] [--dialect FILE]... [--hints] [--werror] [--trace] [--json]\n"
     "             FILE...",
     "Verify files, or - for standard input. Exits with 1 if they have errors."},
    {"format", format_command, "format [--check] [--language ID] [--dialect FILE]... FILE...",
     "Lay files out in place, or - to standard output. --check exits with 1 if that would change "
     "one."},
    {"dump", dump_command, "dump [--language ID] [--dialect FILE]... FILE",
     "Print the model that a file is lowered to, for debugging."},
    {"cfg", cfg_command,
     "cfg FILE (--function NAME | --line N) [--graph cfg|dominators|post-dominators]\n"
     "             [--format dot|json] [--language ID] [--dialect FILE]... [--toolchain FOLDER]",
     "Print a function's control-flow graph or one of its trees."},
    {"disassemble", disassemble_command, "disassemble FILE [--toolchain FOLDER]",
     "Print the text of LLVM bitcode, a SPIR-V binary or MLIR bytecode."},
    {"passes", passes_command,
     "passes LOG [--function NAME] [--changed] [--diff N [--keep-numbers]]\n"
     "             [--first-error [--dialect FILE]...] [--json]",
     "List the passes of a compiler's log, or show what one of them did."},
    {"dialect", dialect_command,
     "dialect import (FOLDER [--build DIR]... | FILE.td... [-o FILE] [--amend FILE])\n"
     "             [-I DIR]... [--toolchain DIR] [--tblgen PROGRAM] [--facts-only] "
     "[--with-built-in]",
     "Import the MLIR dialects of a project, or of single TableGen files."},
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

static bool has_option(char **argv, const char *name) {
  for (; *argv && strcmp(*argv, "--") != 0; argv++)
    if (strcmp(*argv, name) == 0)
      return true;
  return false;
}

static int run(int argc, char **argv) {
  const Command *command = NULL;
  for (size_t i = 0; argc > 1 && i < COUNT_OF(COMMANDS); i++)
    if (strcmp(argv[1], COMMANDS[i].name) == 0)
      command = &COMMANDS[i];
  if (has_option(argv, "--help") || has_option(argv, "-h"))
    return print_help();
  if (has_option(argv, "--version")) {
    puts("ir-lsp " IR_LSP_VERSION);
    return EXIT_SUCCESS;
  }
  return command ? command->run(argc - 1, argv + 1) : SERVE.run(argc, argv);
}

int main(int argc, char **argv) {
  os_start_process();
  library_memory_install();
  int code = run(argc, argv);
  if (fflush(stdout) == 0 && !ferror(stdout))
    return code;
  fprintf(stderr, "ir-lsp: cannot write the output: %s\n", strerror(errno));
  return EXIT_TROUBLE;
}
