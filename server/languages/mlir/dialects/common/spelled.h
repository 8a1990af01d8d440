// Most dialects' types are kept as text. These make such types, and find the types inside them.
// Each gives NULL where it cannot tell.
#pragma once

#include "languages/mlir/terms/parser.h"

// The type that the formatted text spells, unless that holds an alias.
const Term *spelled_type(TermPool *pool, const char *format, ...) PRINTF_LIKE(2);
// The text between the `<` and `>` of a type of that name, or an empty one.
Str parameter_text(const Term *type, const char *name);
// The type that the parameters start with, as in `!spirv.ptr<f32, Function>`.
const Term *first_parameter(Parser *p, const Term *type);
// What a `spirv.CompositeExtract` at these indices gives.
const Term *spirv_member(Parser *p, const Term *composite, const Term *indices);
// `!pdl.range<value>` for `!pdl.value`. A range stays as it is.
const Term *pdl_range_of(Parser *p, const Term *element);
