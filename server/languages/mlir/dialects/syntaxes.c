#include "languages/mlir/dialects/syntaxes.h"

#include <uv.h>

static const OpSyntax *const SYNTAX_TABLES[] = {
    AFFINE_SYNTAXES, CORE_SYNTAXES, GPU_SYNTAXES,  LINALG_SYNTAXES, LLVM_SYNTAXES,
    MEMORY_SYNTAXES, SCF_SYNTAXES,  TOSA_SYNTAXES, VECTOR_SYNTAXES,
};

static const Directive *const DIRECTIVE_TABLES[] = {
    CORE_DIRECTIVES,   GPU_DIRECTIVES, LLVM_DIRECTIVES,
    MEMORY_DIRECTIVES, SCF_DIRECTIVES, TOSA_DIRECTIVES,
};

static uv_once_t once = UV_ONCE_INIT;
static Map syntaxes, directives;

static uint64_t directive_key(Str dialect, Str name) {
  return (hash_str(dialect) * 31 + hash_str(name)) | 1;
}

// `dialect.*` is filed under the name of the dialect.
static void index_syntax(const OpSyntax *syntax) {
  for (const char *names = syntax->operations; *names;) {
    Str name = {names, strcspn(names, " ")};
    names += name.size + (names[name.size] == ' ');
    if (str_ends_with(name, ".*"))
      name.size -= strlen(".*");
    map_insert(&syntaxes, hash_str(name) | 1)->constant = syntax;
  }
}

static void index_tables(void) {
  EACH (table, SYNTAX_TABLES, COUNT_OF(SYNTAX_TABLES))
    for (const OpSyntax *syntax = *table; syntax->operations; syntax++)
      index_syntax(syntax);
  EACH (table, DIRECTIVE_TABLES, COUNT_OF(DIRECTIVE_TABLES)) {
    for (const Directive *directive = *table; directive->name; directive++) {
      Str dialect = str_of(directive->dialect ? directive->dialect : "");
      map_insert(&directives, directive_key(dialect, str_of(directive->name)))->constant =
          directive;
    }
  }
}

const OpSyntax *find_syntax(const OpInfo *info) {
  uv_once(&once, index_tables);
  const OpSyntax *syntax = map_get(&syntaxes, info->key | 1);
  if (syntax || !(info->traits & TRAIT_CUSTOM_SYNTAX))
    return syntax;
  return map_get(&syntaxes, hash_str(info->dialect->name) | 1);
}

const Directive *find_directive(const OpInfo *info, Str name) {
  uv_once(&once, index_tables);
  const Directive *own = map_get(&directives, directive_key(info->dialect->name, name));
  return own ? own : map_get(&directives, directive_key(STR(""), name));
}
