#include "languages/mlir/dialects/phrases.h"

#include <uv.h>

static const OpSyntax *const SYNTAX_TABLES[] = {
    AFFINE_SYNTAXES,    CORE_SYNTAXES,   GPU_SYNTAXES,    INFERRED_SYNTAXES, LINALG_SYNTAXES,
    LLVM_SYNTAXES,      MEMORY_SYNTAXES, OMP_SYNTAXES,    PATTERN_SYNTAXES,  PROGRAM_SYNTAXES,
    SCF_SYNTAXES,       SPARSE_SYNTAXES, SPIRV_SYNTAXES,  TARGET_SYNTAXES,   TOSA_SYNTAXES,
    TRANSFORM_SYNTAXES, VECTOR_SYNTAXES, VENDOR_SYNTAXES,
};

static const Directive *const DIRECTIVE_TABLES[] = {
    ACC_DIRECTIVES,    CORE_DIRECTIVES,      GPU_DIRECTIVES,     LLVM_DIRECTIVES,
    MEMORY_DIRECTIVES, OMP_DIRECTIVES,       PATTERN_DIRECTIVES, PROGRAM_DIRECTIVES,
    SCF_DIRECTIVES,    SPARSE_DIRECTIVES,    SPIRV_DIRECTIVES,   TARGET_DIRECTIVES,
    TOSA_DIRECTIVES,   TRANSFORM_DIRECTIVES, VENDOR_DIRECTIVES,
};

static uv_once_t once = UV_ONCE_INIT;
static Map syntaxes, directives;

static uint64_t directive_key(Str dialect, Str name) {
  return (hash_str(dialect) * 31 + hash_str(name)) | 1;
}

// `dialect.*` is filed under the name of the dialect.
static void index_syntax(const OpSyntax *syntax) {
  for (const char *names = syntax->operations; *names;) {
    Str name = next_word(&names);
    if (str_ends_with(name, ".*"))
      name.size -= strlen(".*");
    map_insert(&syntaxes, hash_str(name) | 1)->constant = syntax;
  }
}

static void index_directive(const Directive *directive) {
  Str dialect = str_of(directive->dialect ? directive->dialect : "");
  for (const char *names = directive->names; *names;)
    map_insert(&directives, directive_key(dialect, next_word(&names)))->constant = directive;
}

static void index_tables(void) {
  EACH (table, SYNTAX_TABLES, COUNT_OF(SYNTAX_TABLES))
    for (const OpSyntax *syntax = *table; syntax->operations; syntax++)
      index_syntax(syntax);
  EACH (table, DIRECTIVE_TABLES, COUNT_OF(DIRECTIVE_TABLES))
    for (const Directive *directive = *table; directive->names; directive++)
      index_directive(directive);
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
