// The rules that linalg.c lists and does not hold itself.
#pragma once

#include "languages/mlir/checks/op_check.h"

// There is a result for each output that is a tensor.
void linalg_check_destinations(OpCheck *check, MlirOperands outputs);

// The pattern has a word for each operand, or `-` for a scalar, with a letter for the loop that
// indexes each dimension. `D`, `H` and `W` are windows: they slide with the loops `d`, `h` and `w`,
// and are walked by `x`, `y` and `z`.
void linalg_check_product(OpCheck *check);
// The pattern has a letter for each input: `n` for a number of the output's element type, `a` for
// one that is no `i1`, `f` for a float, `i` for an integer, `b` for an `i1`, and `?` for any.
void linalg_check_pointwise(OpCheck *check);
// Those whose maps are attributes.
void linalg_check_mapped(OpCheck *check);
void linalg_check_fill(OpCheck *check);

void linalg_check_pack(OpCheck *check);
void linalg_check_unpack(OpCheck *check);

void linalg_check_winograd_filter(OpCheck *check);
void linalg_check_winograd_input(OpCheck *check);
void linalg_check_winograd_output(OpCheck *check);
