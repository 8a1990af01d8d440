// What --trace prints to standard error.
#pragma once

#include "base/memory.h"

#include <stdbool.h>

// Set before any thread starts.
extern bool tracing;

// Prints one line, if `tracing`. Any thread may call it.
void trace(const char *format, ...) PRINTF_LIKE(1);
