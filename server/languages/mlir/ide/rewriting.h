// How quick fixes write this language.
#pragma once

#include "ir/rewriter.h"

extern const Rewriter MLIR_REWRITER;

// yielding.c
bool mlir_yield(const Yielding *yielding, Edits *out);
