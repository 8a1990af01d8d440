#pragma once

#include "ir/builder.h"

// Language.lower
void mlir_lower(Builder *builder, const Statement *statement);
