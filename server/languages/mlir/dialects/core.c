// Plain functions, the `cf` and `arith` dialects, and the directives that MLIR offers to all
// dialects.

#include "languages/mlir/dialects/phrases.h"

// `2x?x4`, or `[]` for none.
static void read_dimension_list(Parser *p, const FormatElement *directive) {
  bool is_empty = take_token(p, '[') && expect_token(p, ']');
  format_set_attribute(p, &directive->children[0],
                       is_empty ? mlir_dense_array(p->pool, 64, NULL, 0) : read_dimensions(p));
}

// `%c, %a, %b : type`, or with the type of the condition first.
static void read_select(Parser *p) {
  Operands condition = read_operand(p, "condition");
  read_next_operand(p, "true_value");
  read_next_operand(p, "false_value");
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  bool has_two = at(p, ',');
  op_set_type(p, condition, has_two ? type : mlir_integer_type(p->pool, 1, MLIR_SIGNLESS));
  op_set_result(p, 0, has_two ? read_next_type(p) : type);
}

const OpSyntax CORE_SYNTAXES[] = {
    {"func.func async.func emitc.func ml_program.func ml_program.subgraph pdl_interp.func "
     "shape.func transform.named_sequence",
     op_function},
    {"arith.select", read_select},
    {0},
};

const Directive CORE_DIRECTIVES[] = {
    {NULL, "DynamicIndexList", 2, read_dynamic_index_list},
    {NULL, "DimensionList", 1, read_dimension_list},
    {"cf", "SwitchOpCases", 8, read_default_and_cases},
    {0},
};
