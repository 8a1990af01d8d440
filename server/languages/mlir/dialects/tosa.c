// The `tosa` dialect.

#include "languages/mlir/dialects/phrases.h"

// An entry of a dictionary, where the case of an enumeration may stand bare.
static void read_entry(Parser *p) {
  Str key = read_key(p);
  const char *name = arena_string(p->scratch, key);
  const AttrInfo *declared = declared_attribute(p, key);
  if (!take_token(p, '='))
    op_set_unit(p, name);
  else if (declared && declared->enumeration && (at(p, TOKEN_WORD) || at(p, TOKEN_STRING)))
    op_set_attribute(p, name, read_bare_case(p, declared));
  else
    op_set_attribute(p, name, parse_attribute(p));
}

static void read_with_bare_cases(Parser *p) {
  Operands operands = op_operands(p, ALL_GROUPS);
  for (bool more = at_dictionary(p) && open_braces(p); more; more = list_next(p, '}'))
    read_entry(p);
  read_operation_type(p, operands);
  expect_required_attributes(p);
}

// `%c (%a = %x) : tensor<i1> (types) -> types`, or `%c : tensor<i1> -> types`. The branches declare
// their own arguments.
static void read_conditional(Parser *p) {
  Operands condition = read_operand(p, "condition");
  bool has_inputs = at(p, '(');
  uint32_t first = 0;
  Operands inputs =
      has_inputs ? op_assignments(p, op_group(p, "input_list"), &first) : (Operands){0};
  op_drop_arguments(p, first);
  // Earlier releases did not state the type of the condition.
  if (has_inputs || !at(p, TOKEN_ARROW))
    op_set_type(p, condition, read_colon_type(p));
  const Term *type = has_inputs ? parse_function_type(p) : NULL;
  op_set_types(p, inputs, mlir_inputs(type));
  op_set_results(p, ALL_GROUPS, has_inputs ? mlir_outputs(type) : read_arrow_types(p));
  read_branches(p);
}

// `$shape, $element, $value`, written as `: type` or as `= value : type`.
static void read_variable(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  const Term *type = NULL;
  if (take_token(p, '=')) {
    const Term *value = parse_attribute(p);
    format_set_attribute(p, &arguments[2], value);
    type = type_of_attribute(p, value);
  } else {
    type = read_colon_type(p);
  }
  format_set_attribute(p, &arguments[0], NULL);
  format_set_attribute(p, &arguments[1], element_or_self(p, type));
}

const OpSyntax TOSA_SYNTAXES[] = {
    {"tosa.*", read_with_bare_cases},
    {"tosa.cond_if", read_conditional},
    {"tosa.while_loop", read_while_loop},
    {0},
};

const Directive TOSA_DIRECTIVES[] = {
    {"tosa", "VariableOpTypeOrInitialValue", 3, read_variable},
    {0},
};
