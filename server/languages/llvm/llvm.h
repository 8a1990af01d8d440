// LLVM IR.
#pragma once

#include "ir/language.h"

extern const Language LLVM_LANGUAGE;
