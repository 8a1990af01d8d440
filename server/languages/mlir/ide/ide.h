// The hooks of MLIR's descriptor that serve the editor. See ir/language.h.
#pragma once

#include "ir/language.h"
#include "languages/mlir/registry/registry.h"

void mlir_describe_op(Analysis *analysis, const Op *op, Details *details);
// The same, with what the glossary says.
void mlir_explain_op(Analysis *analysis, const Op *op, Details *details);
Span mlir_describe_word(Analysis *analysis, const Op *op, uint32_t offset, Details *details);
// The part of that which is about a dialect's types and attributes, and its row for an attribute.
Span mlir_describe_declared(Analysis *analysis, const Op *op, uint32_t offset, Details *details);
void mlir_describe_attribute(Details *details, const AttrInfo *attribute);
bool mlir_find_declaration(Analysis *analysis, const Op *op, uint32_t offset,
                           SourceLocation *location);
bool mlir_source_location(Analysis *analysis, const Op *op, Arena *arena, SourceLocation *location);
const SourceLocation *mlir_inlined_at(Analysis *analysis, const Op *op, Arena *arena, Map *known);
const char *mlir_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena);
void mlir_suggest(Analysis *analysis, Suggestions *suggestions);
bool mlir_expects_error(const Text *text, uint32_t line);
bool mlir_add_expectation(const Text *text, uint32_t line, const char *severity, Arena *arena,
                          Edit *edit);
