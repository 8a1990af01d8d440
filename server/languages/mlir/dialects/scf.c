// Structured control flow, in `scf` and in `emitc`.

#include "languages/mlir/dialects/phrases.h"

static void read_for(Parser *p) {
  take_flag(p, "unsigned", "unsignedCmp");
  uint32_t variable = op_argument(p, NULL);
  expect_token(p, '=');
  read_operand(p, "lowerBound");
  expect_word(p, "to");
  read_operand(p, "upperBound");
  expect_word(p, "step");
  read_operand(p, "step");
  Operands bounds = op_operands_since(p, 0);
  if (take_word(p, "iter_args"))
    read_carried_values(p, op_group(p, "initArgs"));
  const Term *type = take_token(p, ':') ? parse_type(p) : mlir_index_type(p->pool);
  op_set_type(p, bounds, type);
  op_set_argument_type(p, variable, type);
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_if(Parser *p) {
  read_operand(p, "condition");
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
  read_branches(p);
}

static void read_execute_region(Parser *p) {
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
  take_flag(p, "no_inline", "no_inline");
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_parallel(Parser *p) {
  uint32_t loops = read_arguments(p, mlir_index_type(p->pool));
  expect_token(p, '=');
  read_bounds(p, "lowerBound", loops);
  expect_word(p, "to");
  read_bounds(p, "upperBound", loops);
  expect_word(p, "step");
  read_bounds(p, "step", loops);
  Operands initial = {0};
  if (take_word(p, "init"))
    initial = op_operands_in(p, op_group(p, "initVals"), '(', ')');
  const Term *types = read_arrow_types(p);
  op_set_types(p, initial, types);
  op_set_results(p, ALL_GROUPS, types);
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_forall_bounds(Parser *p, const char *group, const char *attribute,
                               uint32_t loops) {
  uint32_t start = token_span(p).start;
  const Term *constants = read_index_list(p, op_group(p, group), '(', ')', NULL, NULL);
  expect_amount(p, start, constants->number_count, loops, "value");
  op_set_attribute(p, attribute, constants);
}

static void imply_forall_bounds(Parser *p, const char *attribute, uint32_t loops, int64_t value) {
  VEC(int64_t) values = {0};
  while (values.count < loops)
    scratch_push(p, &values, value);
  op_set_attribute(p, attribute, mlir_dense_array(p->pool, 64, values.items, loops));
}

static void read_forall(Parser *p) {
  uint32_t loops = read_arguments(p, mlir_index_type(p->pool));
  if (take_word(p, "in")) {
    imply_forall_bounds(p, "staticLowerBound", loops, 0);
    read_forall_bounds(p, "dynamicUpperBound", "staticUpperBound", loops);
    imply_forall_bounds(p, "staticStep", loops, 1);
  } else {
    if (!take_token(p, '='))
      fail_expected(p, "`in` or `=`");
    read_forall_bounds(p, "dynamicLowerBound", "staticLowerBound", loops);
    expect_word(p, "to");
    read_forall_bounds(p, "dynamicUpperBound", "staticUpperBound", loops);
    expect_word(p, "step");
    read_forall_bounds(p, "dynamicStep", "staticStep", loops);
  }
  if (take_word(p, "shared_outs"))
    read_carried_values(p, op_group(p, "outputs"));
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_in_parallel(Parser *p) {
  op_region_body(p, 0);
  op_attr_dict(p);
}

// `case 1 {…} case 2 {…}`
static void read_case_regions(Parser *p, const FormatElement *directive) {
  VEC(int64_t) values = {0};
  while (take_word(p, "case")) {
    scratch_push(p, &values, parse_integer(p));
    op_region_body(p, format_group(p, &directive->children[1]));
  }
  format_set_attribute(p, &directive->children[0],
                       mlir_dense_array(p->pool, 64, values.items, values.count));
}

const OpSyntax SCF_SYNTAXES[] = {
    {"scf.for emitc.for", read_for},
    {"scf.if emitc.if", read_if},
    {"scf.while", read_while_loop},
    {"scf.execute_region", read_execute_region},
    {"scf.parallel", read_parallel},
    {"scf.forall", read_forall},
    {"scf.forall.in_parallel", read_in_parallel},
    {0},
};

const Directive SCF_DIRECTIVES[] = {
    {"scf", "SwitchCases", 2, read_case_regions},
    {"emitc", "SwitchCases", 2, read_case_regions},
    {0},
};
