// FileCheck's kinds of directive.
#pragma once

#include "lit/test.h"

typedef struct {
  const char *suffix; // what follows the prefix, such as `-NEXT`
  const char *meaning;
} DirectiveInfo;

// By CheckKind, without CHECK_COMMENT.
extern const DirectiveInfo DIRECTIVES[CHECK_COMMENT];

// Reads a word such as `CHECK-NEXT`, which stands before a colon, by the prefixes of the test.
// Returns NULL if it is no directive.
const CheckPrefix *lit_read_directive(const LitTest *test, Str word, CheckKind *kind);
