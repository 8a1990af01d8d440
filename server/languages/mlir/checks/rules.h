// The rules of operations. Those that a dialect file states come first; those that MLIR has in C++
// then run on an operation that has passed these, so they can rely on its constraints.
#pragma once

#include "languages/mlir/checks/op_check.h"

void check_entry_label(Checker *checker, const Op *label);
// Of an operation that was read heuristically: the names that turn out to be no region arguments.
void check_header_operands(Checker *checker, const Op *op);

// These need only traits, so they hold for an operation that was read heuristically too.
void check_placement(OpCheck *check);
void check_block_counts(OpCheck *check);

void check_regions(OpCheck *check);
void check_attributes(OpCheck *check);
void check_types(OpCheck *check);
void check_function(OpCheck *check);
void check_return(OpCheck *check);
void check_yield(OpCheck *check);
// Any operation of linalg with `inputs` and `outputs`.
void check_structured_op(OpCheck *check);

typedef struct {
  const char *names; // separated by blanks
  void (*check)(OpCheck *check);
} OpRule;

// Each ends with a zeroed rule. An operation is in at most one rule.
extern const OpRule CALL_RULES[], CONTROL_RULES[], ARITHMETIC_RULES[], MEMORY_RULES[],
    SHAPE_RULES[], VECTOR_RULES[], AFFINE_RULES[], LINALG_RULES[], LLVM_RULES[], PATTERN_RULES[];

// What linalg shares with vector.
void expect_transposed(OpCheck *check, const Term *from, const Term *to, const Term *permutation);
// Holds operands to their affine maps from the loops' indices. `loop_count` may be -1 for unknown.
void expect_indexed(OpCheck *check, MlirOperands operands, const Term *maps, int64_t loop_count);
