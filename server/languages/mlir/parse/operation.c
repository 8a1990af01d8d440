#include "languages/mlir/parse/operation.h"

MlirOperands mlir_operands(const Op *op) {
  uint32_t count = 0;
  while (count < op->ref_count && op->refs[count].kind == NAME_VALUE &&
         !(op->refs[count].flags & REF_MARKER))
    count++;
  return (MlirOperands){op->refs, count};
}

static bool is_in_group(const Ref *ref, uint32_t group) {
  return ref->kind == NAME_VALUE && ref->role == group;
}

MlirOperands mlir_operand_group(const Op *op, uint32_t group) {
  uint32_t first = 0;
  while (first < op->ref_count && !is_in_group(&op->refs[first], group))
    first++;
  uint32_t end = first;
  while (end < op->ref_count && is_in_group(&op->refs[end], group))
    end++;
  return (MlirOperands){first < end ? op->refs + first : NULL, end - first};
}

MlirTypes mlir_results(const Op *op) {
  const Term *list = term_is(op->facts, MLIR_OPERATION) ? term_child(op->facts, 1) : NULL;
  return list ? (MlirTypes){list->children, list->child_count} : (MlirTypes){0};
}

MlirTypes mlir_result_group(const Op *op, uint32_t group) {
  MlirTypes all = mlir_results(op);
  if (!all.count || group >= op->facts->number_count)
    return (MlirTypes){0};
  int64_t first = 0;
  for (uint32_t i = 0; i < group; i++)
    first += op->facts->numbers[i];
  return (MlirTypes){all.items + first, (uint32_t)op->facts->numbers[group]};
}

Span mlir_result_span(const Op *op, uint32_t result) {
  for (uint32_t i = 0; i < op->def_count && op->defs[i].kind == NAME_VALUE; i++) {
    if (result < op->defs[i].count)
      return op->defs[i].span;
    result -= op->defs[i].count;
  }
  return op->name;
}

static bool spells_path(const Op *op, uint32_t first, const Term *symbol) {
  if (op->ref_count - first <= symbol->child_count || op->refs[first].flags & REF_NESTED)
    return false;
  for (uint32_t i = 0; i <= symbol->child_count; i++) {
    const Term *part = i ? symbol->children[i - 1] : symbol;
    const Ref *ref = &op->refs[first + i];
    if (!part || ref->kind != NAME_SYMBOL || ref->name != mlir_symbol_name(part->text))
      return false;
  }
  return true;
}

const Ref *mlir_symbol_reference(const Op *op, const Term *symbol) {
  for (uint32_t i = 0; term_is(symbol, MLIR_SYMBOL) && i < op->ref_count; i++)
    if (spells_path(op, i, symbol))
      return &op->refs[i + symbol->child_count];
  return NULL;
}
