// Reads what went wrong from the log of a test's run, be it lit's or our own.
#pragma once

#include "lit/test.h"

// Both kinds of log have this, and a line's number, before the output of each RUN line.
#define LIT_RUN_MARK "RUN: at line "

typedef struct {
  Span span;
  const char *message;
  bool is_of_filecheck;
  uint32_t output_line; // of FileCheck's input that it names, from 1, or 0
} LoggedFailure;

typedef VEC(LoggedFailure) LoggedFailures;

// Appends at least one failure, and returns the RUN line that has failed. `file_name` is the
// test's, without its folder. Strings are in `arena`.
const RunLine *lit_read_failures(const LitTest *test, Str log, const char *file_name, Arena *arena,
                                 LoggedFailures *out);
