#include "base/trace.h"

#include <stdarg.h>
#include <stdio.h>

bool tracing;

// One call prints the whole line, so that those of several threads do not mix.
void trace(const char *format, ...) {
  if (!tracing)
    return;
  char line[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  fprintf(stderr, "trace: %s\n", line);
}
