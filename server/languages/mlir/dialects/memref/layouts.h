// The rules of the operations that give another view of a memref's elements.
#pragma once

#include "languages/mlir/checks/op_check.h"

void memref_check_cast(OpCheck *check);
void memref_check_subview(OpCheck *check);
void memref_check_reinterpret_cast(OpCheck *check);
void memref_check_collapse(OpCheck *check);
void memref_check_expand(OpCheck *check);
void memref_check_view(OpCheck *check);
void memref_check_reshape(OpCheck *check);
