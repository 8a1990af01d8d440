// The rules of operations. Those that a dialect file states come first; those that MLIR has in C++
// then run on an operation that has passed these, so they can rely on its constraints.
#pragma once

#include "languages/mlir/checks/subject.h"

void check_entry_label(Checker *checker, const Op *label);
// Of an operation that was read by its shape: the names that turn out to be no region arguments.
void check_header_operands(Checker *checker, const Op *op);

// These need only traits, so they hold for an operation that was read by its shape too.
void check_placement(OpCheck *subject);
void check_block_counts(OpCheck *subject);

void check_regions(OpCheck *subject);
void check_attributes(OpCheck *subject);
void check_types(OpCheck *subject);
void check_function(OpCheck *subject);
void check_return(OpCheck *subject);
void check_yield(OpCheck *subject);
// Any operation of linalg with `inputs` and `outputs`.
void check_structured_op(OpCheck *subject);

typedef struct {
  const char *names; // separated by blanks
  void (*check)(OpCheck *subject);
} OpRule;

// Each ends with a zeroed rule. An operation is in at most one rule.
extern const OpRule CALL_RULES[], CONTROL_RULES[], ARITHMETIC_RULES[], MEMORY_RULES[],
    SHAPE_RULES[], VECTOR_RULES[], AFFINE_RULES[], LINALG_RULES[], LLVM_RULES[], PATTERN_RULES[];

// What linalg shares with vector.
void expect_transposed(OpCheck *subject, const Term *from, const Term *to, const Term *permutation);
// Holds operands to their affine maps from the loops' indices. `loop_count` may be -1 for unknown.
void expect_indexed(OpCheck *subject, MlirOperands operands, const Term *maps, int64_t loop_count);
