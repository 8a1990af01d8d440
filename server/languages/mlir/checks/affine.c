// The operands of affine operations against their maps.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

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

static void check_access(OpCheck *check) {
  const Term *map = attribute_of_kind(check, "map", MLIR_AFFINE_MAP);
  const Term *memref = type_named(check, "memref");
  const Term *value =
      mlir_results(check->op).count ? result_type(check, 0) : type_named(check, "value");
  if (map && mlir_rank(memref) >= 0 && map->child_count != memref->number_count)
    op_check_report(check, DIAG_ARITY, check->op->name, "%s needs %u subscript%s, but has %u",
                    op_check_show(check, memref), COUNTED(memref->number_count), map->child_count);
  if (map && check->op->code == MLIR_FORM_GENERIC)
    expect_inputs(check, map, operands_named(check, "indices").count);
  if (str_starts_with(check->info->name, "affine.vector_"))
    value = mlir_element(value);
  expect_type(check, check->op->name, "the type of the elements", value, mlir_element(memref));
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

const OpRule AFFINE_RULES[] = {
    {"affine.apply", check_apply},
    {"affine.min affine.max", check_map_operands},
    {"affine.load affine.store affine.vector_load affine.vector_store affine.prefetch",
     check_access},
    {"affine.if", check_if},
    {"affine.delinearize_index", check_basis},
    {0},
};
