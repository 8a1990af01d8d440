// The types that a dialect file can spell: scalars, `vector<4xf32>` and `!dialect.type<words>`.
#pragma once

#include "ir/term.h"

// NULL if `text` is none of these.
const Term *fixed_type_parse(TermPool *pool, Str text);
