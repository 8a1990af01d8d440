// The `affine` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/affine/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

// Loops and conditions, which start no affine scope.
static bool is_control_flow(const Op *op) {
  const OpInfo *info = op && mlir_is_exact(op) ? op->info : NULL;
  return info && (str_is(info->dialect->name, "affine") || str_is(info->dialect->name, "scf"));
}

// The loop or condition that `def` stands directly in. NULL if it may be at the top of the affine
// scope or outside it, where every value is a symbol.
static const Op *defining_nest(const OpCheck *check, const Def *def) {
  for (const Op *user = check->op; is_control_flow(op_parent(user)); user = op_parent(user))
    if (op_region(user) == op_region(def->op))
      return op_parent(user);
  return NULL;
}

// `def` is an argument of a block of `loop`.
static bool is_induction_variable(const Op *loop, const Def *def) {
  const Def *first = def->op->defs + (def->op->defs->kind != NAME_VALUE);
  return op_is(loop, "affine.parallel") || (op_is(loop, "affine.for") && def == first);
}

// Why a value surely cannot be a dimension, or a symbol, or NULL. Whether one that is computed can
// depends on the operands of its definition, which a check may not follow.
static const char *affine_misfit(const OpCheck *check, const Ref *operand, bool as_symbol) {
  const Def *def = ref_target(operand);
  const Op *nest = def ? defining_nest(check, def) : NULL;
  if (!nest)
    return NULL;
  if (!(def->op->flags & (OP_LABEL | OP_PARAMETERS))) {
    const OpInfo *info = def->op->info;
    return info && info->traits & (TRAIT_LOAD | TRAIT_CALL)
               ? "is loaded or returned inside a loop or a condition"
               : NULL;
  }
  if (!is_induction_variable(nest, def))
    return "is a block argument and no induction variable of an affine loop";
  return as_symbol ? "changes with its loop" : NULL;
}

// The operands from `first_symbol` on must be symbols.
static void expect_affine(OpCheck *check, MlirOperands operands, int64_t first_symbol) {
  for (uint32_t i = 0; i < operands.count; i++) {
    const Ref *operand = &operands.items[i];
    const char *reason = affine_misfit(check, operand, i >= first_symbol);
    if (reason)
      op_check_report(check, DIAG_OPERATION_RULE, operand->span,
                      "%s cannot be an affine %s, since it %s",
                      check_text(check->checker, check->op, operand->span),
                      i >= first_symbol ? "symbol" : "index", reason);
  }
}

static void expect_affine_inputs(OpCheck *check, const Term *map, MlirOperands operands) {
  if (map)
    expect_affine(check, operands, map->numbers[0]);
}

static void expect_inputs(OpCheck *check, const Term *map, uint32_t count) {
  int64_t wanted = map->numbers[0] + map->numbers[1];
  if (count != wanted)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "%s takes %u operand%s for its dimensions and symbols, but has %u",
                    op_check_show(check, map), COUNTED(wanted), count);
}

static void check_map_operands(OpCheck *check) {
  const Term *map = attribute_of_kind(check, "map", MLIR_AFFINE_MAP);
  if (map)
    expect_inputs(check, map, mlir_operands(check->op).count);
}

static void check_apply(OpCheck *check) {
  const Term *map = attribute_of_kind(check, "map", MLIR_AFFINE_MAP);
  check_map_operands(check);
  if (map && map->child_count != 1)
    REJECT(check, "the map of affine.apply must have 1 result, but has %u", map->child_count);
}

static void check_subscripts(OpCheck *check) {
  const Term *map = attribute_of_kind(check, "map", MLIR_AFFINE_MAP);
  const Term *memref = type_named(check, "memref");
  if (map && mlir_rank(memref) >= 0 && map->child_count != memref->number_count)
    op_check_report(check, DIAG_ARITY, check->op->name, "%s needs %u subscript%s, but has %u",
                    op_check_show(check, memref), COUNTED(memref->number_count), map->child_count);
  if (map && check->op->code == MLIR_FORM_GENERIC)
    expect_inputs(check, map, operands_named(check, "indices").count);
  expect_affine_inputs(check, map, operands_named(check, "indices"));
}

static void check_element(OpCheck *check, const Term *element) {
  check_subscripts(check);
  expect_type(check, check->op->name, "the type of the elements", element,
              mlir_element(type_named(check, "memref")));
}

static void check_access(OpCheck *check) {
  check_element(check, accessed_type(check, "value"));
}

static void check_vector_access(OpCheck *check) {
  check_element(check, mlir_element(accessed_type(check, "value")));
}

static void check_if(OpCheck *check) {
  const Op *op = check->op;
  const Term *set = attribute_of_kind(check, "condition", MLIR_INTEGER_SET);
  if (set)
    expect_inputs(check, set, mlir_operands(op).count);
  expect_affine_inputs(check, set, mlir_operands(op));
}

// The outermost size may be left out of the basis.
static void check_basis(OpCheck *check, uint32_t index_count) {
  const Term *basis = attribute_of_kind(check, "static_basis", MLIR_DENSE_ARRAY);
  if (basis && index_count != basis->number_count && index_count != basis->number_count + 1)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "a basis of %u size%s is for that many indices or one more, not for %u",
                    COUNTED(basis->number_count), index_count);
}

static void check_linearize(OpCheck *check) {
  check_basis(check, operands_named(check, "multi_index").count);
}

static void check_delinearize(OpCheck *check) {
  check_basis(check, mlir_results(check->op).count);
  const Term *basis = attribute_of_kind(check, "static_basis", MLIR_DENSE_ARRAY);
  if (!basis)
    return;
  EACH (size, basis->numbers, basis->number_count)
    if (*size <= 0 && *size != MLIR_DYNAMIC)
      REJECT(check, "the basis must be positive, but has %lld", (long long)*size);
}

static void check_bound(OpCheck *check, const char *attribute, const char *group) {
  const Term *map = attribute_of_kind(check, attribute, MLIR_AFFINE_MAP);
  if (!map)
    return;
  expect_inputs(check, map, operands_named(check, group).count);
  expect_affine_inputs(check, map, operands_named(check, group));
}

static void check_for(OpCheck *check) {
  check_bound(check, "lowerBoundMap", "lowerBoundOperands");
  check_bound(check, "upperBoundMap", "upperBoundOperands");
  MlirOperands carried = operands_named(check, "inits");
  check_carried(check, carried);
  check_loop_body(check, 1, index_type(check), carried);
  check_implied_yield(check);
}

static void check_parallel(OpCheck *check) {
  const Term *reductions = attribute_of_kind(check, "reductions", MLIR_ARRAY);
  uint32_t results = mlir_results(check->op).count;
  if (reductions && reductions->child_count != results)
    REJECT(check, "there must be %u reduction%s, one for each result, but there %s %u",
           COUNTED(results), reductions->child_count == 1 ? "is" : "are", reductions->child_count);
  expect_affine(check, mlir_operands(check->op), INT64_MAX);
}

static const OpHooks OPS[] = {
    {"affine.apply", .read = affine_read_apply, .check = check_apply},
    {"affine.min affine.max", .read = affine_read_extremum, .check = check_map_operands},
    {"affine.load", .read = affine_read_load, .check = check_access},
    {"affine.store", .read = affine_read_store, .check = check_access},
    {"affine.vector_load", .read = affine_read_vector_load, .check = check_vector_access},
    {"affine.vector_store", .read = affine_read_vector_store, .check = check_vector_access},
    {"affine.prefetch", .read = affine_read_prefetch, .check = check_subscripts},
    {"affine.dma_start", .read = affine_read_dma_start},
    {"affine.dma_wait", .read = affine_read_dma_wait},
    {"affine.if", .read = affine_read_if, .check = check_if},
    {"affine.for", .read = affine_read_for, .check = check_for,
     .snippet = "${1:%i} = ${2:0} to ${3:%upper} {\n\t$4\n}"},
    {"affine.parallel", .read = affine_read_parallel, .check = check_parallel},
    {"affine.linearize_index", .read = affine_read_linearize, .check = check_linearize},
    {"affine.delinearize_index", .read = affine_read_delinearize, .check = check_delinearize},
    {0},
};

const DialectHooks AFFINE_HOOKS = {"affine", OPS, NULL};
