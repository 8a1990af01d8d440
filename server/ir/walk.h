// Moving about in the model. All of it crosses segment models, and returns NULL where there is
// nothing.
#pragma once

#include "ir/model.h"

// Siblings in a region, labels and parameters included.
Op *region_first(const Region *region);
Op *region_last(const Region *region);
Op *op_next(const Op *op);
Op *op_previous(const Op *op);
// The same, passing over OP_TRIVIA.
Op *op_next_significant(const Op *op);
Op *op_previous_significant(const Op *op);
// The nearest one before it with Op.is_exceptional.
Op *op_previous_exceptional(const Op *op);

// The next operation in the order of the text, going into regions, that is still inside `within`.
Op *op_next_within(const Op *op, const Region *within);

// Whether it has no label and no operation, parameters and trivia aside.
bool region_is_empty(const Region *region);
Region *region_root(const Region *region);
// The innermost region with one of `flags`, from `region` itself outwards.
Region *region_enclosing(const Region *region, uint32_t flags);
// `op` or the ancestor of it that stands directly in `region`.
Op *op_ancestor_in(const Op *op, const Region *region);
// For two operations of one region.
bool op_precedes(const Op *a, const Op *b);

Op *block_first(const Region *region, uint32_t block);
// Passes over OP_TRIVIA.
Op *block_last(const Region *region, uint32_t block);
// NULL for a block with no name, such as most entry blocks. It may be DEF_IMPLICIT.
Def *block_name(const Region *region, uint32_t block);
// The block that a definition of kind NAME_BLOCK names, in the region of its operation.
uint32_t def_block(const Def *def);
// The arguments of a block: the values of its first label or parameters that has any.
Def *block_arguments(const Region *region, uint32_t block, uint32_t *count);

Def *op_def_of_kind(const Op *op, NameKind kind);
Ref *op_ref_with(const Op *op, unsigned flag);
