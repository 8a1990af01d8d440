// The rules of moving vectors to and from memory, and of masks.
#pragma once

#include "languages/mlir/checks/op_check.h"

void vector_check_access(OpCheck *check);
void vector_check_masked_access(OpCheck *check);
void vector_check_compressed_access(OpCheck *check);
void vector_check_gather(OpCheck *check);
void vector_check_transfer(OpCheck *check);
// If the operation stands in a vector.mask, that must have a mask of the shape of `vector`, which
// may be NULL, and the operation's results.
void vector_expect_mask(OpCheck *check, const Term *vector);
