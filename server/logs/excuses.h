// What a compiler prints around its IR is no IR, and what it leaves out is no mistake.
#pragma once

#include "verify/verify.h"

// Removes the diagnostics that lie in a compiler's messages, in machine code, in a diff or in a
// snapshot that a crash has cut off, and those about the globals that a lone function lacks.
void excuse_compiler_output(Analysis *analysis, Diagnostics *diagnostics);
