// How quick fixes write this language.
#pragma once

#include "ir/rewriter.h"

extern const Rewriter LLVM_REWRITER;
