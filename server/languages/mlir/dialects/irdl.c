// The `irdl` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

static void read_optional_region(Parser *p, const FormatElement *directive) {
  if (at_region(p))
    format_read(p, &directive->children[0]);
}

// `$values, $names`, and perhaps `$variadicity`, written as `(name: variadic %a, …)`.
static void read_named_values(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  bool has_variadicity = directive->child_count > 2;
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')')) {
    push_term(p, mlir_leaf(p->pool, MLIR_STRING, read_key(p)));
    expect_token(p, ':');
    if (has_variadicity && at_one_of(p, "single optional variadic"))
      skip_token(p);
    op_operand(p, format_group(p, &arguments[0]));
  }
  format_set_attribute(p, &arguments[1], pop_node(p, MLIR_ARRAY, base));
  if (has_variadicity)
    format_set_attribute(p, &arguments[2], NULL);
}

static const Directive DIRECTIVES[] = {
    {"AttributesOp", 2, read_attribute_values},
    {"NamedValueList NamedValueListWithVariadicity", 2, read_named_values},
    {"SingleBlockRegion", 1, read_optional_region},
    {0},
};

const DialectHooks IRDL_HOOKS = {"irdl", NULL, DIRECTIVES};
