// What a hover works out, each as rows of its details. Where that cannot be done, none is added.
#pragma once

#include "languages/llvm/hover/scan.h"

// Moves the text into a row.
static inline void add_row(Details *details, const char *label, Buffer *code) {
  vec_push(&details->rows, (DetailRow){label, arena_string(details->arena, buffer_str(code))});
  buffer_free(code);
}

// layouts.c

// Size and alignment, and the offsets of a struct's members if `with_members`. `type` is free of
// aliases. Returns whether it has a layout.
bool llvm_describe_layout(const Op *op, const Term *type, bool with_members, Details *details);
// The scan is after a `getelementptr`.
void llvm_describe_offset(Analysis *analysis, Scan *scan, Details *details);

// metadata.c

// What a node holds, if it has the form of a TBAA tag or of branch weights.
void llvm_describe_tbaa(const Op *node, Details *details);
// `user` is the instruction that has the weights, or NULL.
void llvm_describe_weights(Analysis *analysis, const Op *node, const Op *user, Details *details);
// The variables of the source that debug records tie to a value.
void llvm_describe_variables(Analysis *analysis, const Def *value, Details *details);
void llvm_describe_record(const Op *record, Details *details);

// words.c

// Explains the name of an operation, with its sigil if it has one.
void llvm_explain_operation(Str name, Details *details);
// `name` is as written. Returns whether it is an intrinsic.
bool llvm_explain_intrinsic(Str name, Details *details);
// The attributes of a group, with what they mean.
void llvm_describe_group(const Op *group, Details *details);
