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

// Rounds down. The divisor is positive.
static int64_t floor_quotient(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

// The value of an affine expression where each loop has its last index, or else its first.
// MLIR_DYNAMIC if that is not known.
static int64_t evaluate(const Term *expression, const int64_t *sizes, bool at_end) {
  if (term_is(expression, MLIR_AFFINE_CONSTANT))
    return expression->numbers[0];
  if (term_is(expression, MLIR_AFFINE_DIMENSION)) {
    int64_t loop = expression->numbers[0];
    return loop >= MOST_LOOPS || !sizes[loop] ? MLIR_DYNAMIC : at_end ? sizes[loop] - 1 : 0;
  }
  if (!term_is(expression, MLIR_AFFINE_BINARY))
    return MLIR_DYNAMIC;
  int64_t left = evaluate(expression->children[0], sizes, at_end);
  int64_t right = evaluate(expression->children[1], sizes, at_end);
  int64_t operation = expression->numbers[0];
  if (operation == '+')
    return size_sum(left, right);
  if (operation == '*')
    return size_product(left, right);
  if (left == MLIR_DYNAMIC || right <= 0)
    return MLIR_DYNAMIC;
  if (operation == '%')
    return left % right + (left % right < 0 ? right : 0);
  return operation == '/' ? floor_quotient(left, right) : -floor_quotient(-left, right);
}

// A loop takes its size from the first dimension that it alone indexes. Returns whether all of
// those are static, since MLIR compares the other dimensions only then.
static bool find_loop_sizes(OpCheck *check, MlirOperands operands, const Term *maps,
                            bool of_vectors, int64_t *sizes) {
  for (uint32_t i = 0; i < operands.count; i++) {
    const Term *type = type_of(check, &operands.items[i]);
    const Term *map = maps->children[i];
    if (!term_is(map, MLIR_AFFINE_MAP) || (map->child_count && !is_indexed(type, of_vectors)))
      return false;
    for (uint32_t j = 0; j < map->child_count; j++) {
      const Term *index = map->children[j];
      if (!term_is(index, MLIR_AFFINE_DIMENSION))
        continue;
      if (index->numbers[0] >= MOST_LOOPS || !type->numbers[j])
        return false;
      int64_t *size = &sizes[index->numbers[0]];
      *size = *size ? *size : type->numbers[j];
      if (*size == MLIR_DYNAMIC)
        return false;
    }
  }
  return true;
}

static void check_reach(OpCheck *check, const Ref *operand, uint32_t dimension, const Term *index,
                        const int64_t *sizes) {
  const Term *type = type_of(check, operand);
  int64_t size = type->numbers[dimension];
  int64_t first = evaluate(index, sizes, false);
  int64_t last = evaluate(index, sizes, true);
  if (size == MLIR_DYNAMIC || first == MLIR_DYNAMIC || last == MLIR_DYNAMIC)
    return;
  if (index->kind == MLIR_AFFINE_DIMENSION && size != last + 1)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, operand->span,
                    "dimension %u of %s must have size %lld, as in an earlier operand", dimension,
                    op_check_show(check, type), (long long)last + 1);
  int64_t outside = first < 0 || first >= size ? first : last;
  if (outside < 0 || outside >= size)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, operand->span,
                    "the loops reach index %lld in dimension %u, which is outside %s",
                    (long long)outside, dimension, op_check_show(check, type));
}

static void check_loop_sizes(OpCheck *check, MlirOperands operands, const Term *maps,
                             bool of_vectors) {
  int64_t sizes[MOST_LOOPS] = {0};
  if (!find_loop_sizes(check, operands, maps, of_vectors, sizes))
    return;
  for (uint32_t i = 0; i < operands.count; i++)
    for (uint32_t j = 0; j < maps->children[i]->child_count; j++)
      check_reach(check, &operands.items[i], j, maps->children[i]->children[j], sizes);
}

static void check_loops_are_bounded(OpCheck *check, const Term *maps, int64_t loop_count) {
  // MLIR may simplify a loose expression to a bare index.
  if (!term_is_certain(maps) || maps->flags & TERM_LOOSE || loop_count > MOST_LOOPS)
    return;
  bool bounded[MOST_LOOPS] = {false};
  for (uint32_t i = 0; i < maps->child_count; i++) {
    const Term *map = maps->children[i];
    EACH (index, map->children, map->child_count)
      if ((*index)->kind == MLIR_AFFINE_DIMENSION && (*index)->numbers[0] < loop_count)
        bounded[(*index)->numbers[0]] = true;
  }
  for (int loop = 0; loop < loop_count; loop++)
    if (!bounded[loop])
      op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("indexing_maps")),
                      "loop %d has no size, since no map has `d%d` alone as a result", loop, loop);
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
  check_loops_are_bounded(check, maps, loop_count);
  if (!check->failed)
    check_loop_sizes(check, operands, maps, of_vectors);
}

// What the alias of a trait lacks may still be among the operation's other attributes.
static void expect_in_trait(OpCheck *check, const char *name) {
  if (!attribute_of_kind(check, name, MLIR_KEYWORD))
    return;
  const Term *attributes = mlir_attributes(check->op);
  uint32_t count = 0;
  EACH (entry, attributes->children, attributes->child_count)
    count += *entry && str_is((*entry)->text, name);
  if (count == 1)
    op_check_report(check, DIAG_ATTRIBUTE, check->op->name, "%s needs the attribute `%s`",
                    check->info->name.data, name);
}

int64_t check_iterators(OpCheck *check) {
  expect_in_trait(check, "iterator_types");
  expect_in_trait(check, "indexing_maps");
  const Term *iterators = attribute_of_kind(check, "iterator_types", MLIR_ARRAY);
  if (!iterators)
    return -1;
  EACH (iterator, iterators->children, iterators->child_count) {
    const Term *kind = term_is(*iterator, MLIR_DIALECT_ATTRIBUTE) ? term_child(*iterator, 0) : NULL;
    if (kind && !str_is(kind->text, "parallel") && !str_is(kind->text, "reduction"))
      op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, STR("iterator_types")),
                      "an iterator is \"parallel\" or \"reduction\", not \"%.*s\"",
                      STR_ARG(kind->text));
  }
  return iterators->child_count;
}
