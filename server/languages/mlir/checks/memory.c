// Making, reading and writing memrefs and tensors.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

// The shaped operand comes just before the indices.
static void check_indices(OpCheck *subject) {
  int group = op_info_find(subject->info, PART_OPERAND, STR("indices"));
  const Term *shaped = type_named(subject, subject->info->operands[group - 1].name.data);
  expect_count(subject, "indices", mlir_rank(shaped), "dimension");
}

static void check_sizes(OpCheck *subject, const char *group) {
  expect_count(subject, group, dynamic_size_count(result_type(subject, 0)), "`?` in the result");
}

static void check_dynamic_sizes(OpCheck *subject) {
  check_sizes(subject, "dynamicSizes");
}

// -1 if it is not known.
static int64_t layout_symbol_count(const Term *memref) {
  const Term *layout = term_child(memref, 1);
  if (term_is(layout, MLIR_AFFINE_MAP))
    return layout->numbers[1];
  if (!term_is(layout, MLIR_STRIDED))
    return term_is(layout, MLIR_ABSENT) ? 0 : -1;
  int64_t count = 0;
  EACH (number, layout->numbers, layout->number_count)
    count += *number == MLIR_DYNAMIC;
  return count;
}

static void check_allocation(OpCheck *subject) {
  check_dynamic_sizes(subject);
  expect_count(subject, "symbolOperands", layout_symbol_count(result_type(subject, 0)),
               "symbol of the layout");
}

static void check_tensor_allocation(OpCheck *subject) {
  if (!operands_named(subject, "copy").count)
    check_sizes(subject, "dynamic_sizes");
  expect_type(subject, subject->op->name, "the type of the copied tensor",
              type_named(subject, "copy"), result_type(subject, 0));
}

static void check_view(OpCheck *subject) {
  check_sizes(subject, "sizes");
}

static void check_index_arguments(OpCheck *subject) {
  int rank = mlir_rank(result_type(subject, 0));
  if (rank < 0)
    return;
  Types indices = types_new(subject, rank);
  while (indices.count < (uint32_t)rank)
    indices.items[indices.count++] = mlir_index_type(check_terms(subject->checker));
  expect_arguments(subject, 0, indices);
}

static void check_generate(OpCheck *subject) {
  check_sizes(subject, "dynamicExtents");
  check_index_arguments(subject);
}

static void check_pad(OpCheck *subject) {
  const Term *source = operand_type(subject, 0);
  const Term *result = result_type(subject, 0);
  const Term *low = attribute_of_kind(subject, "static_low", MLIR_DENSE_ARRAY);
  const Term *high = attribute_of_kind(subject, "static_high", MLIR_DENSE_ARRAY);
  check_index_arguments(subject);
  int rank = mlir_rank(source);
  if (!low || !high || rank < 0 || mlir_rank(result) < 0)
    return;
  if ((int)low->number_count != rank || (int)high->number_count != rank ||
      mlir_rank(result) != rank) {
    REJECT(subject, "`low`, `high` and the result must each have %u dimension%s, like the source",
           COUNTED(rank));
    return;
  }
  for (int i = 0; i < rank; i++) {
    int64_t size;
    if (source->numbers[i] != MLIR_DYNAMIC && low->numbers[i] != MLIR_DYNAMIC &&
        high->numbers[i] != MLIR_DYNAMIC &&
        !__builtin_add_overflow(source->numbers[i], low->numbers[i], &size) &&
        !__builtin_add_overflow(size, high->numbers[i], &size) &&
        sizes_conflict(size, result->numbers[i]))
      REJECT(subject, "padding makes dimension %d of size %lld, but the result is %s", i,
             (long long)size, show(subject, result));
  }
}

static void check_tensor_yield(OpCheck *subject) {
  const Op *parent = op_parent(subject->op);
  Types results = parent && mlir_is_exact(parent) ? types_of_results(subject, parent) : (Types){0};
  if (results.count == 1)
    expect_operands(subject, DIAG_RETURN_MISMATCH, mlir_operands(subject->op),
                    (Types){(const Term *[]){mlir_element(results.items[0])}, 1},
                    "the tensor holds");
}

static void check_from_elements(OpCheck *subject) {
  expect_count(subject, "elements", mlir_element_count(result_type(subject, 0)),
               "element of the result");
}

static void check_memref_global(OpCheck *subject) {
  const Term *type = attribute_of_kind(subject, "type", MLIR_MEMREF);
  const Term *initial = mlir_attribute_type(attribute_named(subject, "initial_value"));
  if (dynamic_size_count(type) > 0)
    REJECT(subject, "a global must have static sizes, but is %s", show(subject, type));
  if (shapes_conflict(type, initial) || term_differs(mlir_element(type), mlir_element(initial)))
    REJECT(subject, "a value of type %s cannot initialize %s", show(subject, initial),
           show(subject, type));
}

const OpRule MEMORY_RULES[] = {
    {"memref.load memref.store memref.prefetch memref.atomic_rmw tensor.extract tensor.insert",
     check_indices},
    {"memref.alloc memref.alloca gpu.alloc", check_allocation},
    {"tensor.empty tensor.splat", check_dynamic_sizes},
    {"bufferization.alloc_tensor", check_tensor_allocation},
    {"memref.view", check_view},
    {"memref.global", check_memref_global},
    {"tensor.generate", check_generate},
    {"tensor.pad", check_pad},
    {"tensor.yield", check_tensor_yield},
    {"vector.from_elements", check_from_elements},
    {0},
};
