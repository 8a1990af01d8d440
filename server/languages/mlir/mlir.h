#pragma once

#include "ir/language.h"

extern const Language MLIR_LANGUAGE;
