// The hooks of MLIR's descriptor that serve the editor. See ir/language.h.
#pragma once

#include "ir/language.h"

void mlir_describe_op(Analysis *analysis, const Op *op, Details *details);
const char *mlir_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena);
void mlir_suggest(Analysis *analysis, Suggestions *suggestions);
bool mlir_expects_error(const Text *text, uint32_t line);
bool mlir_add_expectation(const Text *text, uint32_t line, const char *severity, Arena *arena,
                          Edit *edit);
