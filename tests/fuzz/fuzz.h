// What the libFuzzer targets share. scripts/fuzz builds and runs them.
#pragma once

#include "base/str.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void fail_if(const char *problem) {
  if (!problem)
    return;
  fprintf(stderr, "%s\n", problem);
  abort();
}
