// Branches, loops, and what regions receive and yield.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

static const Op *exact_parent(const OpCheck *check) {
  const Op *parent = op_parent(check->op);
  return parent && parent->info && mlir_is_exact(parent) ? parent : NULL;
}

static void expect_yielded(OpCheck *check, MlirOperands operands, Types wanted,
                           const char *wanting) {
  const Op *parent = op_parent(check->op);
  if (expect_operands(check, DIAG_RETURN_MISMATCH, operands, wanted, wanting))
    check_relate(check->checker, parent, parent->name, "the operation around it");
}

// The stated types alone, since a check may not follow another operation's references.
static Types stated_types(OpCheck *check, MlirOperands operands) {
  Types types = types_new(check, operands.count);
  EACH (operand, operands.items, operands.count)
    types.items[types.count++] = resolved(check, operand->type);
  return types;
}

void check_yield(OpCheck *check) {
  const Op *parent = exact_parent(check);
  if (!parent || ((const OpInfo *)parent->info)->dialect != check->info->dialect)
    return;
  MlirOperands operands = mlir_operands(check->op);
  if (!op_is(parent, "scf.while"))
    expect_yielded(check, operands, types_of_results(check, parent),
                   "the operation around it gives");
  else if (op_region(check->op) == parent->regions)
    op_check_report(check, DIAG_PLACEMENT, check->op->name,
                    "the first region of scf.while must end with scf.condition");
  else
    expect_yielded(check, operands, stated_types(check, mlir_operands(parent)), "the loop carries");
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

// The body receives `count` induction variables and then the operands of `carried`.
static void check_loop_body(OpCheck *check, uint32_t count, const Term *induction,
                            MlirOperands carried) {
  Types arguments = types_new(check, count + carried.count);
  while (arguments.count < count)
    arguments.items[arguments.count++] = induction;
  EACH (operand, carried.items, carried.count)
    arguments.items[arguments.count++] = type_of(check, operand);
  expect_arguments(check, 0, arguments);
}

static void check_carried(OpCheck *check, MlirOperands carried) {
  expect_operands(check, DIAG_OPERATION_RULE, carried, types_of_results(check, check->op),
                  "as initial values, the loop's results ask for");
}

static const Term *index_type(OpCheck *check) {
  return mlir_index_type(check_terms(check->checker));
}

// The yield that a body may leave out gives no values.
static void check_implied_yield(OpCheck *check) {
  const Op *op = check->op;
  if (mlir_results(op).count && op->region_count && region_is_empty(op->regions) &&
      !(op->regions->flags & REGION_DAMAGED))
    REJECT(check, "%s has results, so its body must yield them", check->info->name.data);
}

static void check_for(OpCheck *check) {
  MlirOperands carried = operands_named(check, "initArgs");
  check_carried(check, carried);
  check_loop_body(check, 1, operand_type(check, 0), carried);
  check_implied_yield(check);
}

static void check_affine_for(OpCheck *check) {
  MlirOperands carried = operands_named(check, "inits");
  check_carried(check, carried);
  check_loop_body(check, 1, index_type(check), carried);
  check_implied_yield(check);
}

static void check_forall(OpCheck *check) {
  MlirOperands outputs = operands_named(check, "outputs");
  const Term *bounds = attribute_of_kind(check, "staticUpperBound", MLIR_DENSE_ARRAY);
  check_carried(check, outputs);
  if (bounds)
    check_loop_body(check, bounds->number_count, index_type(check), outputs);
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

static uint32_t successor_count(const Op *op) {
  uint32_t count = 0;
  EACH (ref, op->refs, op->ref_count)
    count += ref->kind == NAME_BLOCK;
  return count;
}

static void check_branch(OpCheck *check) {
  uint32_t successors = successor_count(check->op);
  const Term *weights = attribute_of_kind(check, "branch_weights", MLIR_DENSE_ARRAY);
  if (!weights || !weights->number_count)
    return;
  Span span = attribute_span(check, STR("branch_weights"));
  if (weights->number_count != successors)
    op_check_report(check, DIAG_ATTRIBUTE, span,
                    "there must be %u branch weight%s, one for each successor, but there %s %u",
                    COUNTED(successors), weights->number_count == 1 ? "is" : "are",
                    weights->number_count);
  bool any = false;
  EACH (weight, weights->numbers, weights->number_count)
    any |= *weight != 0;
  if (!any)
    op_check_report(check, DIAG_ATTRIBUTE, span, "the branch weights cannot all be zero");
}

static void check_switch(OpCheck *check) {
  const Term *values = mlir_attribute_type(attribute_of_kind(check, "case_values", MLIR_DENSE));
  int64_t count = mlir_element_count(values);
  uint32_t cases = successor_count(check->op) - 1;
  if (count >= 0 && count != cases)
    REJECT(check, "there must be %u case value%s, one for each case, but there are %lld",
           COUNTED(cases), (long long)count);
  expect_type(check, check->op->name, "the type of the case values", mlir_element(values),
              operand_type(check, 0));
  check_branch(check);
}

static void check_gpu_yield(OpCheck *check) {
  const Op *parent = exact_parent(check);
  uint32_t count = mlir_operands(check->op).count;
  if (op_is(parent, "gpu.warp_execute_on_lane_0") && count != mlir_results(parent).count)
    op_check_report(check, DIAG_RETURN_MISMATCH, check->op->name,
                    "the operation around it gives %u value%s, but %u %s given",
                    COUNTED(mlir_results(parent).count), count, count == 1 ? "is" : "are");
}

static void check_warp(OpCheck *check) {
  const Op *op = check->op;
  const Op *last = op->region_count ? block_last(op->regions, 0) : NULL;
  if (last && mlir_results(op).count && !(last->flags & (OP_TERMINATOR | OP_UNKNOWN | OP_BROKEN)))
    op_check_report(check, DIAG_MISSING_TERMINATOR, op->name,
                    "the block must end with a gpu.yield of its values");
  expect_arguments(check, 0,
                   (Types){types_new(check, operands_named(check, "args").count).items,
                           operands_named(check, "args").count});
}

static void check_loop_nest(OpCheck *check) {
  expect_arguments(check, 0, types_of(check, operands_named(check, "loop_lower_bounds")));
}

const OpRule CONTROL_RULES[] = {
    {"cf.cond_br llvm.cond_br", check_branch},
    {"cf.switch llvm.switch", check_switch},
    {"scf.for", check_for},
    {"affine.for", check_affine_for},
    {"scf.forall", check_forall},
    {"scf.parallel", check_parallel},
    {"scf.reduce", check_reduce},
    {"scf.reduce.return", check_reduce_return},
    {"scf.while", check_while},
    {"scf.condition", check_condition},
    {"scf.if", check_if},
    {"scf.execute_region", check_execute_region},
    {"gpu.yield", check_gpu_yield},
    {"gpu.warp_execute_on_lane_0", check_warp},
    {"omp.loop_nest", check_loop_nest},
    {0},
};
