#include "languages/mlir/parse/context.h"

// A context is the address of the default dialect, whose low bits are free.
enum { HOLDS_SYMBOLS = 1, NO_DIALECT = 8 };

Context context_inside(const Parser *p, const OpInfo *parent) {
  if (!parent)
    return CONTEXT_UNKNOWN;
  const DialectInfo *dialect = NULL;
  if (parent->default_dialect.size) {
    dialect = registry_dialect(build_environment(p->builder), parent->default_dialect);
    if (!dialect)
      return CONTEXT_UNKNOWN;
  }
  return (dialect ? (uintptr_t)dialect : NO_DIALECT) |
         (parent->traits & TRAIT_SYMBOL_TABLE ? HOLDS_SYMBOLS : 0);
}

bool context_may_hold_symbols(Context context) {
  return context < NO_DIALECT || context & HOLDS_SYMBOLS;
}

const DialectInfo *context_dialect(const Parser *p, Context context) {
  if (context == CONTEXT_TOP || context == CONTEXT_LOG_TOP)
    return registry_dialect(build_environment(p->builder), STR("builtin"));
  uintptr_t address = context & ~(Context)HOLDS_SYMBOLS;
  return address > NO_DIALECT ? (const DialectInfo *)address : NULL;
}

static const OpInfo *find_in(const Parser *p, Str dialect, Str name) {
  char whole[128];
  size_t size = dialect.size + 1 + name.size;
  if (size > sizeof whole)
    return NULL;
  memcpy(whole, dialect.data, dialect.size);
  whole[dialect.size] = '.';
  memcpy(whole + dialect.size + 1, name.data, name.size);
  return registry_op(build_environment(p->builder), (Str){whole, size});
}

// `builtin` and `func` were once the default everywhere, and a generic operation passes on the
// default around it.
const OpInfo *context_operation(Parser *p, Str name) {
  Context context = build_context(p->builder);
  if (context == CONTEXT_UNKNOWN)
    return NULL;
  const DialectInfo *dialect = context_dialect(p, context);
  const OpInfo *info = dialect ? find_in(p, dialect->name, name) : NULL;
  info = info ? info : find_in(p, STR("builtin"), name);
  return info ? info : find_in(p, STR("func"), name);
}
