// What the statements of a region know of the operation around them: its default dialect, and
// whether it is a symbol table.
#pragma once

#include "languages/mlir/parse/op_parser.h"

Context context_inside(const Parser *p, const OpInfo *parent);
// Whether an unknown operation here may well define a symbol.
bool context_may_hold_symbols(Context context);
// NULL if there is none or it is not known.
const DialectInfo *context_dialect(const Parser *p, Context context);
// The operation that a name with no dialect stands for, or NULL.
const OpInfo *context_operation(Parser *p, Str name);
