// The readers that llvm.c lists.
#pragma once

#include "languages/mlir/parse/op_parser.h"

void llvm_dialect_read_function(Parser *p);
void llvm_dialect_read_global(Parser *p);
void llvm_dialect_read_alias(Parser *p);
void llvm_dialect_read_alloca(Parser *p);
void llvm_dialect_read_comparison(Parser *p);
void llvm_dialect_read_call(Parser *p);
void llvm_dialect_read_intrinsic_call(Parser *p);
void llvm_dialect_read_invoke(Parser *p);
void llvm_dialect_read_landing_pad(Parser *p);
// `type($member), ref(type($container)), ref($position)`, which has no text.
void llvm_dialect_imply_member_type(Parser *p, const FormatElement *directive);
// `ref(type($vector)), type($result), ref($mask)`, which has no text.
void llvm_dialect_imply_shuffled_type(Parser *p, const FormatElement *directive);
void llvm_dialect_read_element_indices(Parser *p, const FormatElement *directive);
// `ref(type($flag)), $values, $destinations, $operands, type(…)`, written as `[1: ^a, 2: ^b]`.
void llvm_dialect_read_switch_cases(Parser *p, const FormatElement *directive);
// `ref(type($address)), $successors, $operands, type(…)`, written as `[^a(%x : i32), ^b]`.
void llvm_dialect_read_indirect_targets(Parser *p, const FormatElement *directive);
void llvm_dialect_read_bundles_directive(Parser *p, const FormatElement *directive);
void llvm_dialect_read_linkage_directive(Parser *p, const FormatElement *directive);
void llvm_dialect_read_compare_exchange(Parser *p);
