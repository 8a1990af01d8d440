// Branches, loops, and what regions receive and yield.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

static const Op *exact_parent(const OpCheck *subject) {
  const Op *parent = op_parent(subject->op);
  return parent && parent->info && mlir_is_exact(parent) ? parent : NULL;
}

static void expect_yielded(OpCheck *subject, MlirOperands operands, Types wanted,
                           const char *wanting) {
  const Op *parent = op_parent(subject->op);
  if (expect_operands(subject, DIAG_RETURN_MISMATCH, operands, wanted, wanting))
    check_relate(subject->checker, parent, parent->name, "the operation around it");
}

// The stated types alone, since a check may not follow another operation's references.
static Types stated_types(OpCheck *subject, MlirOperands operands) {
  Types types = types_new(subject, operands.count);
  EACH (operand, operands.items, operands.count)
    types.items[types.count++] = resolved(subject, operand->type);
  return types;
}

void check_yield(OpCheck *subject) {
  const Op *parent = exact_parent(subject);
  if (!parent || ((const OpInfo *)parent->info)->dialect != subject->info->dialect)
    return;
  MlirOperands operands = mlir_operands(subject->op);
  if (!op_is(parent, "scf.while"))
    expect_yielded(subject, operands, types_of_results(subject, parent),
                   "the operation around it gives");
  else if (op_region(subject->op) == parent->regions)
    report(subject, DIAG_PLACEMENT, subject->op->name,
           "the first region of scf.while must end with scf.condition");
  else
    expect_yielded(subject, operands, stated_types(subject, mlir_operands(parent)),
                   "the loop carries");
}

static void check_condition(OpCheck *subject) {
  const Op *loop = exact_parent(subject);
  if (loop && op_region(subject->op) != loop->regions)
    report(subject, DIAG_PLACEMENT, subject->op->name,
           "the second region of scf.while must end with scf.yield");
  else if (loop)
    expect_yielded(subject, operands_named(subject, "args"), types_of_results(subject, loop),
                   "the loop gives");
}

static void check_while(OpCheck *subject) {
  EACH (region, subject->op->regions, subject->op->region_count)
    if (region_is_empty(region))
      REJECT(subject, "neither region of scf.while may be empty");
  expect_arguments(subject, 0, types_of(subject, mlir_operands(subject->op)));
  expect_arguments(subject, 1, types_of_results(subject, subject->op));
}

// The body receives `count` induction variables and then the operands of `carried`.
static void check_loop_body(OpCheck *subject, uint32_t count, const Term *induction,
                            MlirOperands carried) {
  Types arguments = types_new(subject, count + carried.count);
  while (arguments.count < count)
    arguments.items[arguments.count++] = induction;
  EACH (operand, carried.items, carried.count)
    arguments.items[arguments.count++] = type_of(subject, operand);
  expect_arguments(subject, 0, arguments);
}

static void check_carried(OpCheck *subject, MlirOperands carried) {
  expect_operands(subject, DIAG_OPERATION_RULE, carried, types_of_results(subject, subject->op),
                  "as initial values, the loop's results ask for");
}

static const Term *index_type(OpCheck *subject) {
  return mlir_index_type(check_terms(subject->checker));
}

// The yield that a body may leave out gives no values.
static void check_implied_yield(OpCheck *subject) {
  const Op *op = subject->op;
  if (mlir_results(op).count && op->region_count && region_is_empty(op->regions) &&
      !(op->regions->flags & REGION_DAMAGED))
    REJECT(subject, "%s has results, so its body must yield them", subject->info->name.data);
}

static void check_for(OpCheck *subject) {
  MlirOperands carried = operands_named(subject, "initArgs");
  check_carried(subject, carried);
  check_loop_body(subject, 1, operand_type(subject, 0), carried);
  check_implied_yield(subject);
}

static void check_affine_for(OpCheck *subject) {
  MlirOperands carried = operands_named(subject, "inits");
  check_carried(subject, carried);
  check_loop_body(subject, 1, index_type(subject), carried);
  check_implied_yield(subject);
}

static void check_forall(OpCheck *subject) {
  MlirOperands outputs = operands_named(subject, "outputs");
  const Term *bounds = attribute_of_kind(subject, "staticUpperBound", MLIR_DENSE_ARRAY);
  check_carried(subject, outputs);
  if (bounds)
    check_loop_body(subject, bounds->number_count, index_type(subject), outputs);
}

// The value of an operand that an arith.constant defines.
static bool constant_operand(OpCheck *subject, const Ref *operand, int64_t *value) {
  const Def *def = ref_target(operand);
  return def && op_is(def->op, "arith.constant") &&
         mlir_integer_value(resolved(subject, mlir_attribute(def->op, "value")), value);
}

static void check_parallel(OpCheck *subject) {
  MlirOperands steps = operands_named(subject, "step");
  check_carried(subject, operands_named(subject, "initVals"));
  check_loop_body(subject, steps.count, index_type(subject), (MlirOperands){0});
  int64_t value;
  EACH (step, steps.items, steps.count)
    if (constant_operand(subject, step, &value) && value <= 0)
      report(subject, DIAG_OPERATION_RULE, step->span, "a step must be positive, but is %lld",
             (long long)value);
}

static void check_reduce(OpCheck *subject) {
  const Op *loop = exact_parent(subject);
  MlirOperands operands = mlir_operands(subject->op);
  if (loop)
    expect_yielded(subject, operands, types_of_results(subject, loop), "the loop gives");
  for (uint32_t i = 0; i < operands.count; i++) {
    const Term *type = type_of(subject, &operands.items[i]);
    expect_arguments(subject, i, (Types){(const Term *[]){type, type}, 2});
  }
}

static void check_reduce_return(OpCheck *subject) {
  const Op *reduce = exact_parent(subject);
  if (!reduce)
    return;
  Types types = stated_types(subject, mlir_operands(reduce));
  size_t index = op_region(subject->op) - reduce->regions;
  if (index < types.count)
    expect_yielded(subject, mlir_operands(subject->op), (Types){types.items + index, 1},
                   "the reduction gives");
}

static void check_if(OpCheck *subject) {
  const Op *op = subject->op;
  if (mlir_results(op).count && (op->region_count < 2 || region_is_empty(&op->regions[1])))
    REJECT(subject, "%s with results needs an `else` region", subject->info->name.data);
  check_implied_yield(subject);
}

static void check_execute_region(OpCheck *subject) {
  if (subject->op->region_count && region_is_empty(subject->op->regions))
    REJECT(subject, "the region of scf.execute_region must not be empty");
  expect_arguments(subject, 0, (Types){0});
}

static uint32_t successor_count(const Op *op) {
  uint32_t count = 0;
  EACH (ref, op->refs, op->ref_count)
    count += ref->kind == NAME_BLOCK;
  return count;
}

static void check_branch(OpCheck *subject) {
  uint32_t successors = successor_count(subject->op);
  const Term *weights = attribute_of_kind(subject, "branch_weights", MLIR_DENSE_ARRAY);
  if (!weights || !weights->number_count)
    return;
  Span span = attribute_span(subject, STR("branch_weights"));
  if (weights->number_count != successors)
    report(subject, DIAG_ATTRIBUTE, span,
           "there must be %u branch weight%s, one for each successor, but there %s %u",
           COUNTED(successors), weights->number_count == 1 ? "is" : "are", weights->number_count);
  bool any = false;
  EACH (weight, weights->numbers, weights->number_count)
    any |= *weight != 0;
  if (!any)
    report(subject, DIAG_ATTRIBUTE, span, "the branch weights cannot all be zero");
}

static void check_switch(OpCheck *subject) {
  const Term *values = mlir_attribute_type(attribute_of_kind(subject, "case_values", MLIR_DENSE));
  int64_t count = mlir_element_count(values);
  uint32_t cases = successor_count(subject->op) - 1;
  if (count >= 0 && count != cases)
    REJECT(subject, "there must be %u case value%s, one for each case, but there are %lld",
           COUNTED(cases), (long long)count);
  expect_type(subject, subject->op->name, "the type of the case values", mlir_element(values),
              operand_type(subject, 0));
  check_branch(subject);
}

static void check_gpu_yield(OpCheck *subject) {
  const Op *parent = exact_parent(subject);
  uint32_t count = mlir_operands(subject->op).count;
  if (op_is(parent, "gpu.warp_execute_on_lane_0") && count != mlir_results(parent).count)
    report(subject, DIAG_RETURN_MISMATCH, subject->op->name,
           "the operation around it gives %u value%s, but %u %s given",
           COUNTED(mlir_results(parent).count), count, count == 1 ? "is" : "are");
}

static void check_warp(OpCheck *subject) {
  const Op *op = subject->op;
  const Op *last = op->region_count ? block_last(op->regions, 0) : NULL;
  if (last && mlir_results(op).count && !(last->flags & (OP_TERMINATOR | OP_UNKNOWN | OP_BROKEN)))
    report(subject, DIAG_MISSING_TERMINATOR, op->name,
           "the block must end with a gpu.yield of its values");
  expect_arguments(subject, 0,
                   (Types){types_new(subject, operands_named(subject, "args").count).items,
                           operands_named(subject, "args").count});
}

static void check_loop_nest(OpCheck *subject) {
  expect_arguments(subject, 0, types_of(subject, operands_named(subject, "loop_lower_bounds")));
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
