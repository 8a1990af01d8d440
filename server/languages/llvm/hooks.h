// The functions of the language's descriptor: see ir/language.h.
#pragma once

#include "ir/language.h"

// lower.c
void llvm_lower(Builder *builder, const Statement *statement);

// checks.c
void llvm_check(Checker *checker, const Op *op);
void llvm_check_flow(Checker *checker, const Op *op);

// reading.c
Span llvm_snapshot_title(Str header);

// hover/
void llvm_describe_def(Analysis *analysis, const Def *def, Details *details);
void llvm_describe_op(Analysis *analysis, const Op *op, Details *details);
Span llvm_describe_word(Analysis *analysis, const Op *op, uint32_t offset, Details *details);
// Sets the meaning and the reference, if there are any. `name` is as intrinsic_name gives it.
void llvm_intrinsic_meaning(const char *name, Details *details);
bool llvm_source_location(Analysis *analysis, const Op *op, Arena *arena, SourceLocation *location);
const SourceLocation *llvm_inlined_at(Analysis *analysis, const Op *op, Arena *arena, Map *known);

// suggest_builtins.c
// Returns whether the cursor is at an intrinsic or in a debug node, where no other word fits.
bool llvm_suggest_builtins(Suggestions *suggestions);
bool llvm_known_signature(Str before, KnownSignature *signature);

// edges.c
const char *llvm_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena);

// editing.c
Name llvm_name_for(const Def *def, Str spelling, Str stem);
const Def *llvm_namesake(const Def *def);
void llvm_suggest(Analysis *analysis, Suggestions *suggestions);
bool llvm_add_phi_entry(const Op *phi, const char *block, const char *value, Arena *arena,
                        Edit *edit);
