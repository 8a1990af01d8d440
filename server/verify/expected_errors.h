// Errors that a test expects, by a comment such as MLIR's `expected-error`. They become hints.
#pragma once

#include "verify/verify.h"

void soften_expected_errors(Analysis *analysis, Diagnostics *diagnostics);
// A compiler gives up at its first error, so a test passes with more errors than it expects. This
// softens those too. `diagnostics` are as verify gives them.
void soften_unreached_errors(Analysis *analysis, Diagnostics *diagnostics);
