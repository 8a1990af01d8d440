#include "support/expect.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>

static unsigned long held, failed;

bool expect_that(bool holds, const char *file, int line, const char *format, ...) {
  if (holds) {
    held++;
    return true;
  }
  failed++;
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s:%d: failed: ", file, line);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  return false;
}

int test_result(void) {
  printf("%lu expectations held, %lu failed\n", held, failed);
  return failed || !held;
}

uint32_t random_below(Random *random, uint32_t bound) {
  random->state += 0x9e3779b97f4a7c15U;
  return (uint32_t)(hash_scramble(random->state) % bound);
}
