// The readers that vector.c lists.
#pragma once

#include "languages/mlir/parse/op_parser.h"

void vector_read_transfer_read(Parser *p);
void vector_read_transfer_write(Parser *p);
void vector_read_contract(Parser *p);
void vector_read_outer_product(Parser *p);
void vector_read_mask(Parser *p);
void vector_read_shuffle(Parser *p);

// [vector, permutation map]. A mask has the dimensions of the vector that are not broadcast, in the
// order that they have in the source.
const Term *vector_transfer_mask(TermPool *pool, const Term *const *parts);
