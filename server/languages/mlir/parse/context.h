// What the statements of a region know of the operation around them: its default dialect, and
// whether it is a symbol table.
#pragma once

#include "languages/mlir/parse/op_parser.h"

Context context_inside(const Parser *p, const OpInfo *parent);
// At the top of a snapshot in a pass log, where there is also whatever else the compiler printed.
static inline bool in_log(Parser *p) {
  return build_at_log_top(p->builder);
}

// The program's own output may follow the last snapshot, and define its names again.
static inline unsigned top_level_flags(Parser *p) {
  return DEF_TYPE_WRITTEN | (in_log(p) ? DEF_REPEATABLE : 0);
}

// Whether an unknown operation here may well define a symbol.
bool context_may_hold_symbols(Context context);
// NULL if there is none or it is not known.
const DialectInfo *context_dialect(const Parser *p, Context context);
// The operation that a name with no dialect stands for, or NULL.
const OpInfo *context_operation(Parser *p, Str name);
