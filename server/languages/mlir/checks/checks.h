// The hooks of MLIR's descriptor that work from the registry. See ir/language.h.
#pragma once

#include "ir/language.h"

void mlir_check(Checker *checker, const Op *op);
void mlir_describe_op(Analysis *analysis, const Op *op, Details *details);
void mlir_suggest(Analysis *analysis, Suggestions *suggestions);
bool mlir_is_announced(const Text *text, uint32_t line);
bool mlir_announce(const Text *text, uint32_t line, const char *message, Arena *arena, Edit *edit);
