// Operands against the affine maps that index them.
#include "languages/mlir/dialects/common/rules.h"

enum { MOST_LOOPS = 64 };

// To linalg, a vector is a single element.
static bool is_indexed(const Term *type, bool of_vectors) {
  return mlir_rank(type) >= 0 && (type->kind != MLIR_VECTOR || of_vectors);
}

static void check_map(OpCheck *check, const Ref *operand, const Term *map, int64_t loop_count,
                      bool of_vectors) {
  const Term *type = type_of(check, operand);
  bool is_scalar = mlir_bit_width(type) >= 0 || term_is(type, MLIR_INDEX);
  uint32_t rank = is_scalar ? 0 : (uint32_t)mlir_rank(type);
  if (loop_count >= 0 && map->numbers[0] != loop_count)
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("indexing_maps")),
                    "%s must have %u dimension%s, one for each iterator", op_check_show(check, map),
                    COUNTED(loop_count));
  else if ((is_scalar || is_indexed(type, of_vectors)) && map->child_count != rank)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, operand->span,
                    "%s has rank %u, but its indexing map has %u result%s",
                    op_check_show(check, type), rank, COUNTED(map->child_count));
}

// A loop takes its size from the first dimension that it alone indexes. MLIR compares the others
// with that only if the sizes of all loops are static.
static void check_loop_sizes(OpCheck *check, MlirOperands operands, const Term *maps,
                             bool of_vectors) {
  int64_t sizes[MOST_LOOPS] = {0};
  struct {
    const Ref *operand;
    uint32_t dimension;
    int64_t wanted;
  } conflict = {0};
  for (uint32_t i = 0; i < operands.count; i++) {
    const Term *type = type_of(check, &operands.items[i]);
    const Term *map = maps->children[i];
    if (!term_is(map, MLIR_AFFINE_MAP) || (map->child_count && !is_indexed(type, of_vectors)))
      return;
    for (uint32_t j = 0; j < map->child_count; j++) {
      const Term *index = map->children[j];
      if (!term_is(index, MLIR_AFFINE_DIMENSION))
        continue;
      if (index->numbers[0] >= MOST_LOOPS || !type->numbers[j])
        return;
      int64_t *size = &sizes[index->numbers[0]];
      *size = *size ? *size : type->numbers[j];
      if (*size == MLIR_DYNAMIC)
        return;
      if (!conflict.operand && sizes_conflict(*size, type->numbers[j])) {
        conflict.operand = &operands.items[i];
        conflict.dimension = j;
        conflict.wanted = *size;
      }
    }
  }
  if (conflict.operand)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, conflict.operand->span,
                    "dimension %u of %s must have size %lld, as in an earlier operand",
                    conflict.dimension, op_check_show(check, type_of(check, conflict.operand)),
                    (long long)conflict.wanted);
}

void expect_indexed(OpCheck *check, MlirOperands operands, const Term *maps, int64_t loop_count,
                    bool of_vectors) {
  if (maps->child_count != operands.count) {
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("indexing_maps")),
                    "there must be %u indexing map%s, one for each operand, but there %s %u",
                    COUNTED(operands.count), maps->child_count == 1 ? "is" : "are",
                    maps->child_count);
    return;
  }
  for (uint32_t i = 0; i < operands.count; i++)
    if (term_is(maps->children[i], MLIR_AFFINE_MAP))
      check_map(check, &operands.items[i], maps->children[i], loop_count, of_vectors);
  if (!check->failed)
    check_loop_sizes(check, operands, maps, of_vectors);
}
