// The `scf` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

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

// The stated types alone, since a check may not follow another operation's references.
static Types stated_types(OpCheck *check, MlirOperands operands) {
  Types types = types_new(check, operands.count);
  EACH (operand, operands.items, operands.count)
    types.items[types.count++] = resolved(check, operand->type);
  return types;
}

static void check_while_yield(OpCheck *check) {
  const Op *loop = exact_parent(check);
  if (!op_is(loop, "scf.while"))
    return;
  if (op_region(check->op) == loop->regions)
    op_check_report(check, DIAG_PLACEMENT, check->op->name,
                    "the first region of scf.while must end with scf.condition");
  else
    expect_yielded(check, mlir_operands(check->op), stated_types(check, mlir_operands(loop)),
                   "the loop carries");
}

static void check_condition(OpCheck *check) {
  const Op *loop = exact_parent(check);
  if (loop && op_region(check->op) != loop->regions)
    op_check_report(check, DIAG_PLACEMENT, check->op->name,
                    "the second region of scf.while must end with scf.yield");
  else if (loop)
    expect_yielded(check, operands_named(check, "args"), types_of_results(check, loop),
                   "the loop gives");
}

static void check_while(OpCheck *check) {
  EACH (region, check->op->regions, check->op->region_count)
    if (region_is_empty(region))
      REJECT(check, "neither region of scf.while may be empty");
  expect_arguments(check, 0, types_of(check, mlir_operands(check->op)));
  expect_arguments(check, 1, types_of_results(check, check->op));
}

static void check_for(OpCheck *check) {
  MlirOperands carried = operands_named(check, "initArgs");
  check_carried(check, carried);
  check_loop_body(check, 1, operand_type(check, 0), carried);
  check_implied_yield(check);
}

static void check_forall(OpCheck *check) {
  MlirOperands outputs = operands_named(check, "outputs");
  const Term *bounds = attribute_of_kind(check, "staticUpperBound", MLIR_DENSE_ARRAY);
  check_carried(check, outputs);
  if (!bounds)
    return;
  check_loop_body(check, bounds->number_count, index_type(check), outputs);
  const Term *mapping = attribute_of_kind(check, "mapping", MLIR_ARRAY);
  // It may also hold a mask.
  if (mapping && mapping->child_count && mapping->child_count < bounds->number_count)
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("mapping")),
                    "`mapping` must have an element for each of the %u loops",
                    bounds->number_count);
}

// The value of an operand that an arith.constant defines.
static bool constant_operand(OpCheck *check, const Ref *operand, int64_t *value) {
  const Def *def = ref_target(operand);
  return def && op_is(def->op, "arith.constant") &&
         mlir_integer_value(resolved(check, mlir_attribute(def->op, "value")), value);
}

static void check_parallel(OpCheck *check) {
  MlirOperands steps = operands_named(check, "step");
  check_carried(check, operands_named(check, "initVals"));
  check_loop_body(check, steps.count, index_type(check), (MlirOperands){0});
  int64_t value;
  EACH (step, steps.items, steps.count)
    if (constant_operand(check, step, &value) && value <= 0)
      op_check_report(check, DIAG_OPERATION_RULE, step->span,
                      "a step must be positive, but is %lld", (long long)value);
}

static void check_reduce(OpCheck *check) {
  const Op *loop = exact_parent(check);
  MlirOperands operands = mlir_operands(check->op);
  if (loop)
    expect_yielded(check, operands, types_of_results(check, loop), "the loop gives");
  for (uint32_t i = 0; i < operands.count; i++) {
    const Term *type = type_of(check, &operands.items[i]);
    expect_arguments(check, i, (Types){(const Term *[]){type, type}, 2});
  }
}

static void check_reduce_return(OpCheck *check) {
  const Op *reduce = exact_parent(check);
  if (!reduce)
    return;
  Types types = stated_types(check, mlir_operands(reduce));
  size_t index = op_region(check->op) - reduce->regions;
  if (index < types.count)
    expect_yielded(check, mlir_operands(check->op), (Types){types.items + index, 1},
                   "the reduction gives");
}

static void check_if(OpCheck *check) {
  const Op *op = check->op;
  if (mlir_results(op).count && (op->region_count < 2 || region_is_empty(&op->regions[1])))
    REJECT(check, "%s with results needs an `else` region", check->info->name.data);
  check_implied_yield(check);
}

static void check_execute_region(OpCheck *check) {
  if (check->op->region_count && region_is_empty(check->op->regions))
    REJECT(check, "the region of scf.execute_region must not be empty");
  expect_arguments(check, 0, (Types){0});
}

static void check_index_switch(OpCheck *check) {
  const Term *cases = attribute_of_kind(check, "cases", MLIR_DENSE_ARRAY);
  if (!cases)
    return;
  if (cases->number_count + 1 != check->op->region_count)
    REJECT(check, "there must be a region for each of the %u case%s, and one for the default",
           COUNTED(cases->number_count));
  Map seen = {0};
  EACH (value, cases->numbers, cases->number_count)
    if (map_insert(&seen, hash_combine(1, (uint64_t)*value) | 1)->number++)
      REJECT(check, "the case %lld is given twice", (long long)*value);
  map_free(&seen);
}

static const OpHooks OPS[] = {
    {"scf.for", .read = read_counted_loop, .check = check_for,
     .snippet = "${1:%i} = ${2:%lower} to ${3:%upper} step ${4:%step} {\n\t$5\n}"},
    {"scf.if", .read = read_conditional_regions, .check = check_if,
     .snippet = "${1:%condition} {\n\t$2\n}"},
    {"scf.while", .read = read_while_loop, .check = check_while, .quirks = QUIRK_OWN_YIELD},
    {"scf.condition", .check = check_condition},
    {"scf.yield", .check = check_while_yield},
    {"scf.execute_region", .read = read_execute_region, .check = check_execute_region},
    {"scf.parallel", .read = read_parallel, .check = check_parallel},
    {"scf.reduce", .check = check_reduce, .quirks = QUIRK_GIVES_RESULTS},
    {"scf.reduce.return", .check = check_reduce_return},
    {"scf.forall", .read = read_forall, .check = check_forall},
    {"scf.forall.in_parallel", .read = read_in_parallel},
    {"scf.index_switch", .check = check_index_switch},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"SwitchCases", 2, read_case_regions},
    {0},
};

const DialectHooks SCF_HOOKS = {"scf", OPS, DIRECTIVES};
