// The dialects that describe IR: `pdl`, `pdl_interp` and `irdl`.

#include "languages/mlir/dialects/phrases.h"
#include "languages/mlir/dialects/spelled.h"

// `$values, $names`, written as `{"name" = %a, …}` or not at all.
static void read_attribute_values(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  for (bool more = at_dictionary(p) && open_braces(p); more; more = list_next(p, '}')) {
    push_term(p, read_string(p));
    expect_token(p, '=');
    op_operand(p, format_group(p, &directive->children[0]));
  }
  format_set_attribute(p, &directive->children[1], pop_node(p, MLIR_ARRAY, base));
}

// `ref(type($elements)), type($range)`, which is written only if there are no elements.
static void read_range_type(Parser *p, const FormatElement *directive) {
  const Term *elements = format_referenced(p, &directive->children[0]);
  format_set_type(p, &directive->children[1],
                  elements && elements->child_count ? pdl_range_of(p, elements->children[0])
                                                    : read_colon_type(p));
}

// `ref($index), type($result)`, which is written only if there is an index.
static void read_results_type(Parser *p, const FormatElement *directive) {
  const Term *value = mlir_leaf(p->pool, MLIR_DIALECT_TYPE, STR("pdl.value"));
  bool is_written = format_referenced(p, &directive->children[0]) && expect_token(p, TOKEN_ARROW);
  format_set_type(p, &directive->children[1], is_written ? parse_type(p) : pdl_range_of(p, value));
}

// `$types, type(…), $is_inferred`, written as `-> (%a : type)`, `-> <inferred>` or not at all.
static void read_created_results(Parser *p, const FormatElement *directive) {
  if (!take_token(p, TOKEN_ARROW))
    return;
  if (!take_token(p, '<')) {
    read_typed_operands_in_parentheses(p, format_group(p, &directive->children[0]));
    return;
  }
  expect_word(p, "inferred");
  expect_token(p, '>');
  format_set_attribute(p, &directive->children[2], mlir_leaf(p->pool, MLIR_UNIT, STR("")));
}

static void read_for_each(Parser *p) {
  const Term *element = op_typed_argument(p, NULL);
  expect_word(p, "in");
  op_set_type(p, op_operand(p, 0), pdl_range_of(p, element));
  op_region_body(p, 0);
  op_attr_dict(p);
  expect_token(p, TOKEN_ARROW);
  op_successor(p);
}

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

const OpSyntax PATTERN_SYNTAXES[] = {
    {"pdl_interp.foreach", read_for_each},
    {0},
};

const Directive PATTERN_DIRECTIVES[] = {
    {"pdl", "OperationOpAttributes", 2, read_attribute_values},
    {"pdl", "RangeType", 2, read_range_type},
    {"pdl", "ResultsValueType", 2, read_results_type},
    {"pdl_interp", "CreateOperationOpAttributes", 2, read_attribute_values},
    {"pdl_interp", "CreateOperationOpResults", 3, read_created_results},
    {"pdl_interp", "RangeType", 2, read_range_type},
    {"irdl", "AttributesOp", 2, read_attribute_values},
    {"irdl", "NamedValueList NamedValueListWithVariadicity", 2, read_named_values},
    {"irdl", "SingleBlockRegion", 1, read_optional_region},
    {0},
};
