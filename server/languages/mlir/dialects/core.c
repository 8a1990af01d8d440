// The `func` and `cf` dialects, and the directives that MLIR offers to all dialects.

#include "languages/mlir/dialects/syntaxes.h"

const Term *read_index_list(Parser *p, Group group, unsigned open, unsigned close,
                            const Term **scalable, const Term **types) {
  VEC(int64_t) values = {0};
  VEC(int64_t) marks = {0};
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, open, close); more; more = list_next(p, close)) {
    bool is_scalable = scalable && take_token(p, '[');
    bool is_value = at(p, TOKEN_VALUE);
    if (is_value)
      op_operand(p, group);
    else if (!at(p, TOKEN_INTEGER) && !at(p, '-'))
      fail_expected(p, "a value or an integer");
    scratch_push(p, &values, is_value ? MLIR_DYNAMIC : parse_integer(p));
    if (is_value && types && expect_token(p, ':'))
      push_term(p, parse_type(p));
    if (is_scalable)
      expect_token(p, ']');
    if (scalable)
      scratch_push(p, &marks, is_scalable);
  }
  if (types)
    *types = pop_node(p, TERM_LIST, base);
  if (scalable)
    *scalable = mlir_dense_array(p->pool, 1, marks.items, marks.count);
  return mlir_dense_array(p->pool, 64, values.items, values.count);
}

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

// `ref(type($flag)), $default, $default_operands, type(…), $values, $destinations, $operands,
// type(…)`, written as `default: ^a(%x : i32), 1: ^b`.
static void read_switch_cases(Parser *p, const FormatElement *arguments, uint32_t count) {
  (void)count;
  VEC(int64_t) sizes = {0};
  expect_word(p, "default");
  expect_token(p, ':');
  op_successor_with_operands(p, format_group(p, &arguments[2]));
  Group group = format_group(p, &arguments[6]);
  while (take_token(p, ',')) {
    parse_integer(p);
    expect_token(p, ':');
    scratch_push(p, &sizes, op_successor_with_operands(p, group).count);
  }
  if (p->failed)
    return;
  op_set_attribute(p, "case_operand_segments",
                   mlir_dense_array(p->pool, 32, sizes.items, sizes.count));
  const Term *flag = term_child(format_referenced(p, &arguments[0]), 0);
  const Term *type = mlir_shaped_type(p->pool, MLIR_VECTOR, (int64_t[]){sizes.count}, 1, flag);
  if (sizes.count)
    format_set_attribute(p, &arguments[4], mlir_node(p->pool, MLIR_DENSE, &type, 1));
}

const OpSyntax CORE_SYNTAXES[] = {
    {"func.func", op_function},
    {0},
};

const Directive CORE_DIRECTIVES[] = {
    {NULL, "DynamicIndexList", 2, read_dynamic_index_list},
    {NULL, "DimensionList", 1, read_dimension_list},
    {"cf", "SwitchOpCases", 8, read_switch_cases},
    {0},
};
