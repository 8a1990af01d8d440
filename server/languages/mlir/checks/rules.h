// The rules that hold for any described operation: those that a dialect file can state.
#pragma once

#include "languages/mlir/checks/op_check.h"

void check_entry_label(Checker *checker, const Op *label);
// Of an operation that was read heuristically: the names that turn out to be no region arguments.
void check_untyped_operands(Checker *checker, const Op *op);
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

// What the rules of dialects share with these.

// Its `function_type`, or NULL.
const Term *signature_of(OpCheck *check, const Op *function);
// Points the last report at the symbol of `op`.
void relate_to(OpCheck *check, const Op *op, const char *note);
// NULL unless the registry knows it and all of it was read.
const Op *exact_parent(const OpCheck *check);
void expect_yielded(OpCheck *check, MlirOperands operands, Types wanted, const char *wanting);
