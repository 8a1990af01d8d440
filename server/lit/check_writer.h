// Turns a function, as a tool has printed it, into the patterns that check it.
#pragma once

#include "lit/test.h"

// As LLVM's update_test_checks.py or MLIR's generate-test-checks.py writes them.
typedef enum { STYLE_LLVM, STYLE_MLIR } CheckStyle;

typedef struct {
  CheckKind kind;
  const char *pattern;
} WrittenCheck;

typedef VEC(WrittenCheck) WrittenChecks;

// `function` lies in `output`, and `name` is where its name stands there. Strings are in `arena`.
void write_checks(const LitTest *test, CheckStyle style, Str output, Span function, Span name,
                  Arena *arena, WrittenChecks *out);
