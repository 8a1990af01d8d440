// Readers that several dialects share.
#pragma once

#include "languages/mlir/dialects/common/phrases.h"

// `, read, locality<3>, data : type`, after the element of `memref`.
void read_prefetch_hints(Parser *p, Operands memref);
// `, %stride, %count : source, destination, tag`, where the two values may be left out.
void read_dma_end(Parser *p, const Operands memrefs[3]);
void read_counted_loop(Parser *p);
void read_conditional_regions(Parser *p);
// `case 1 {…} case 2 {…}`
void read_case_regions(Parser *p, const FormatElement *directive);
// `$values, $names`, written as `{"name" = %a, …}` or not at all.
void read_attribute_values(Parser *p, const FormatElement *directive);
// `ref(type($elements)), type($range)`, which is written only if there are no elements.
void read_range_type(Parser *p, const FormatElement *directive);
// Reads the format, and returns the first type that it states for the group or for all operands.
const Term *read_stated(Parser *p, const char *group);
