// Plain functions, the `cf` and `arith` dialects, and the directives that MLIR offers to all
// dialects.

#include "languages/mlir/dialects/phrases.h"

// `$values, $constants`, and then any of `$scalable`, `type($values)` and the kind of bracket.
static void read_dynamic_index_list(Parser *p, const FormatElement *arguments, uint32_t count) {
  const FormatElement *marks = NULL;
  const FormatElement *types = NULL;
  const char *brackets = "[]";
  EACH (argument, arguments + 2, count - 2) {
    if (argument->kind == FORMAT_VARIABLE)
      marks = argument;
    else if (argument->kind == FORMAT_TYPE)
      types = argument;
    else if (str_ends_with(argument->text, "::Paren"))
      brackets = "()";
    else if (!str_ends_with(argument->text, "::Square") && !str_is(argument->text, "{}"))
      give_up(p);
  }
  const Term *scalable = NULL;
  const Term *list = NULL;
  format_set_attribute(p, &arguments[1],
                       read_index_list(p, format_group(p, &arguments[0]), brackets[0], brackets[1],
                                       &scalable, types ? &list : NULL));
  if (marks)
    format_set_attribute(p, marks, scalable);
  if (types)
    format_set_types(p, types, list);
}

// `2x?x4`, or `[]` for none.
static void read_dimension_list(Parser *p, const FormatElement *arguments, uint32_t count) {
  (void)count;
  VEC(int64_t) sizes = {0};
  bool is_empty = take_token(p, '[') && expect_token(p, ']');
  while (!is_empty && !p->failed) {
    if (at(p, TOKEN_INTEGER) && str_starts_with(token_text(p), "0x"))
      give_up(p);
    scratch_push(p, &sizes, take_token(p, '?') ? MLIR_DYNAMIC : parse_integer(p));
    if (!at(p, TOKEN_WORD) || token_text(p).data[0] != 'x')
      break;
    lexer_skip_to(&p->lexer, token_span(p).start + 1);
  }
  format_set_attribute(p, arguments, mlir_dense_array(p->pool, 64, sizes.items, sizes.count));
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
