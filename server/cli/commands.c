#include "cli/commands.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int usage_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("ir-lsp: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\nTry 'ir-lsp --help'.\n", stderr);
  va_end(arguments);
  return EXIT_TROUBLE;
}

void print_problems(const Buffer *problems) {
  fflush(stdout);
  for (const char *line = buffer_str(problems).data; *line;) {
    size_t size = strcspn(line, "\n");
    fprintf(stderr, "ir-lsp: %.*s\n", (int)size, line);
    line += size + (line[size] == '\n');
  }
}
