// The operands of affine operations against their maps.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

static void expect_inputs(OpCheck *subject, const Term *map, uint32_t count) {
  int64_t wanted = map->numbers[0] + map->numbers[1];
  if (count != wanted)
    report(subject, DIAG_ARITY, subject->op->name,
           "%s takes %u operand%s for its dimensions and symbols, but has %u", show(subject, map),
           COUNTED(wanted), count);
}

static void check_map_operands(OpCheck *subject) {
  const Term *map = attribute_of_kind(subject, "map", MLIR_AFFINE_MAP);
  if (map)
    expect_inputs(subject, map, mlir_operands(subject->op).count);
}

static void check_apply(OpCheck *subject) {
  const Term *map = attribute_of_kind(subject, "map", MLIR_AFFINE_MAP);
  check_map_operands(subject);
  if (map && map->child_count != 1)
    REJECT(subject, "the map of affine.apply must have 1 result, but has %u", map->child_count);
}

static void check_access(OpCheck *subject) {
  const Term *map = attribute_of_kind(subject, "map", MLIR_AFFINE_MAP);
  const Term *memref = type_named(subject, "memref");
  const Term *value =
      mlir_results(subject->op).count ? result_type(subject, 0) : type_named(subject, "value");
  if (map && mlir_rank(memref) >= 0 && map->child_count != memref->number_count)
    report(subject, DIAG_ARITY, subject->op->name, "%s needs %u subscript%s, but has %u",
           show(subject, memref), COUNTED(memref->number_count), map->child_count);
  if (map && subject->op->code == MLIR_FORM_GENERIC)
    expect_inputs(subject, map, operands_named(subject, "indices").count);
  if (str_starts_with(subject->info->name, "affine.vector_"))
    value = mlir_element(value);
  expect_type(subject, subject->op->name, "the type of the elements", value, mlir_element(memref));
}

static void check_if(OpCheck *subject) {
  const Op *op = subject->op;
  const Term *set = attribute_of_kind(subject, "condition", MLIR_INTEGER_SET);
  if (set)
    expect_inputs(subject, set, mlir_operands(op).count);
}

static void check_basis(OpCheck *subject) {
  const Term *basis = attribute_of_kind(subject, "static_basis", MLIR_DENSE_ARRAY);
  EACH (size, basis ? basis->numbers : NULL, basis ? basis->number_count : 0)
    if (*size <= 0 && *size != MLIR_DYNAMIC)
      REJECT(subject, "the basis must be positive, but has %lld", (long long)*size);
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
