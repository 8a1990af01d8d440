// What the operations of `memref` share with their namesakes in `affine`.
#pragma once

#include "languages/mlir/dialects/phrases.h"

// `, read, locality<3>, data : type`, behind the element of `memref`.
void read_prefetch_hints(Parser *p, Operands memref);
// `, %stride, %count : source, destination, tag`, where the two values may be left out.
void read_dma_end(Parser *p, const Operands memrefs[3]);
