// Rules that several dialects share. A dialect's rule runs only on an operation that was read
// exactly and meets its description, so it can rely on the declared constraints.
#pragma once

#include "languages/mlir/checks/rules.h"

// Whether another operation, which may be NULL, is the one of that name.
static inline bool op_is(const Op *op, const char *name) {
  return op && op->info && str_is(((const OpInfo *)op->info)->name, name);
}

// The type of the operand that is `stored`, if the operation has that, or else of its result.
static inline const Term *accessed_type(OpCheck *check, const char *stored) {
  return declares(check, stored) ? type_named(check, stored) : result_type(check, 0);
}

// Calls, and other uses of symbols.

// The target of a symbol attribute, if it is an operation of that kind; another is an error.
const Op *target_of_kind(OpCheck *check, const char *attribute, const char *kind);
// A call goes to the `func` of its own dialect.
void check_call(OpCheck *check);
void check_result_against(OpCheck *check, const Op *target, const char *attribute);

// Branches and loops.

// The body receives `count` induction variables and then the operands of `carried`.
void check_loop_body(OpCheck *check, uint32_t count, const Term *induction, MlirOperands carried);
void check_carried(OpCheck *check, MlirOperands carried);
const Term *index_type(OpCheck *check);
// The yield that a body may leave out gives no values.
void check_implied_yield(OpCheck *check);
void check_branch(OpCheck *check);
void check_switch(OpCheck *check);

// Conversions between numbers.

void check_extension(OpCheck *check);
void check_truncation(OpCheck *check);
void check_same_width(OpCheck *check);
void check_index_cast(OpCheck *check);

// Making, reading and writing memrefs and tensors.

// The shaped operand comes just before the indices.
void check_indices(OpCheck *check);
void expect_dynamic_sizes(OpCheck *check, const char *group);
void check_dynamic_sizes(OpCheck *check);
void check_allocation(OpCheck *check);
// The offset and then the strides, as in an MLIR_STRIDED. NULL if they are not known.
const int64_t *strided_layout(OpCheck *check, const Term *memref);

// Casts, slices, and other changes to the shape of memrefs, tensors and vectors.

void expect_same_element(OpCheck *check, const Term *from, const Term *to);
// `what` starts the message. A `?` agrees with any size.
void expect_shape(OpCheck *check, const char *what, const Term *type, const int64_t *sizes,
                  uint32_t rank);
void reject_cast_because(OpCheck *check, const char *reason);
void check_cast(OpCheck *check);
// A list such as `[0, %i]` is an array with marks, and an operand for each mark.
const Term *check_mixed_list(OpCheck *check, const char *attribute, int length);
void expect_not_negative(OpCheck *check, const Term *list, const char *what);
void check_slice(OpCheck *check, const Term *whole, const Term *slice);
void check_collapse(OpCheck *check);
void check_expand(OpCheck *check);
void check_reshape(OpCheck *check);
// The second operand lists the sizes of the result.
void check_shape_operand(OpCheck *check);
// `axis` names the attribute with the dimension that grows.
void check_concatenation(OpCheck *check, const char *axis);
// For each of `rank` dimensions, whether the dense array lists it.
const int64_t *mark_dimensions(OpCheck *check, const Term *list, uint32_t rank);
// The sizes of a ranked type, less those that a dense array lists.
const int64_t *sizes_without(OpCheck *check, const Term *type, const Term *dimensions);
void expect_transposed(OpCheck *check, const Term *from, const Term *to, const Term *permutation);

// Operands against the affine maps that index them.

// Holds operands to their affine maps from the loops' indices. `loop_count` may be -1 for unknown.
void expect_indexed(OpCheck *check, MlirOperands operands, const Term *maps, int64_t loop_count,
                    bool of_vectors);
// Returns how many `iterator_types` there are, or -1.
int64_t check_iterators(OpCheck *check);
