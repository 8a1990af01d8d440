// The hooks of MLIR's descriptor that serve the editor. See ir/language.h.
#pragma once

#include "ir/language.h"

void mlir_describe_op(Analysis *analysis, const Op *op, Details *details);
// The same, with what the glossary says.
void mlir_explain_op(Analysis *analysis, const Op *op, Details *details);
Span mlir_describe_word(Analysis *analysis, const Op *op, uint32_t offset, Details *details);
bool mlir_source_location(Analysis *analysis, const Op *op, Arena *arena, SourceLocation *location);
const SourceLocation *mlir_inlined_at(Analysis *analysis, const Op *op, Arena *arena, Map *known);
const char *mlir_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena);
void mlir_suggest(Analysis *analysis, Suggestions *suggestions);
bool mlir_expects_error(const Text *text, uint32_t line);
bool mlir_add_expectation(const Text *text, uint32_t line, const char *severity, Arena *arena,
                          Edit *edit);
