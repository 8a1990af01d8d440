#include "languages/mlir/dialects/syntaxes.h"

static const OpSyntax *const SYNTAX_TABLES[] = {
    CORE_SYNTAXES,
};

static const Directive *const DIRECTIVE_TABLES[] = {
    CORE_DIRECTIVES,
};

static bool covers_dialect(const char *pattern, const OpInfo *info) {
  Str dialect = info->dialect->name;
  return strncmp(pattern, dialect.data, dialect.size) == 0 &&
         strcmp(pattern + dialect.size, ".*") == 0;
}

const OpSyntax *find_syntax(const OpInfo *info) {
  const OpSyntax *fallback = NULL;
  EACH (table, SYNTAX_TABLES, sizeof SYNTAX_TABLES / sizeof *SYNTAX_TABLES) {
    for (const OpSyntax *syntax = *table; syntax->operation; syntax++) {
      if (syntax->operation[0] != info->name.data[0])
        continue;
      if (strcmp(syntax->operation, info->name.data) == 0)
        return syntax;
      if (info->traits & TRAIT_CUSTOM_SYNTAX && covers_dialect(syntax->operation, info))
        fallback = syntax;
    }
  }
  return fallback;
}

const Directive *find_directive(const OpInfo *info, Str name) {
  const Directive *shared = NULL;
  EACH (table, DIRECTIVE_TABLES, sizeof DIRECTIVE_TABLES / sizeof *DIRECTIVE_TABLES) {
    for (const Directive *directive = *table; directive->name; directive++) {
      if (!name.size || directive->name[0] != name.data[0] || !str_is(name, directive->name))
        continue;
      if (!directive->dialect)
        shared = directive;
      else if (str_is(info->dialect->name, directive->dialect))
        return directive;
    }
  }
  return shared;
}
