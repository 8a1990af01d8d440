// The `affine` dialect.
#include "languages/mlir/dialects/affine/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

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
}

static void check_basis(OpCheck *check) {
  const Term *basis = attribute_of_kind(check, "static_basis", MLIR_DENSE_ARRAY);
  EACH (size, basis ? basis->numbers : NULL, basis ? basis->number_count : 0)
    if (*size <= 0 && *size != MLIR_DYNAMIC)
      REJECT(check, "the basis must be positive, but has %lld", (long long)*size);
}

static void check_for(OpCheck *check) {
  MlirOperands carried = operands_named(check, "inits");
  check_carried(check, carried);
  check_loop_body(check, 1, index_type(check), carried);
  check_implied_yield(check);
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
    {"affine.parallel", .read = affine_read_parallel},
    {"affine.linearize_index", .read = affine_read_linearize},
    {"affine.delinearize_index", .read = affine_read_delinearize, .check = check_basis},
    {0},
};

const DialectHooks AFFINE_HOOKS = {"affine", OPS, NULL};
