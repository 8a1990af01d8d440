// Making, reading and writing memrefs and tensors.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

// The shaped operand comes just before the indices.
static void check_indices(OpCheck *check) {
  int group = op_info_find(check->info, PART_OPERAND, STR("indices"));
  const Term *shaped = type_named(check, check->info->operands[group - 1].name.data);
  expect_count(check, "indices", mlir_rank(shaped), "dimension");
}

static void check_sizes(OpCheck *check, const char *group) {
  expect_count(check, group, dynamic_size_count(result_type(check, 0)), "`?` in the result");
}

static void check_dynamic_sizes(OpCheck *check) {
  check_sizes(check, "dynamicSizes");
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

static void check_allocation(OpCheck *check) {
  check_dynamic_sizes(check);
  expect_count(check, "symbolOperands", layout_symbol_count(result_type(check, 0)),
               "symbol of the layout");
}

static void check_tensor_allocation(OpCheck *check) {
  if (!operands_named(check, "copy").count)
    check_sizes(check, "dynamic_sizes");
  expect_type(check, check->op->name, "the type of the copied tensor", type_named(check, "copy"),
              result_type(check, 0));
}

static void check_view(OpCheck *check) {
  check_sizes(check, "sizes");
}

static void check_index_arguments(OpCheck *check) {
  int rank = mlir_rank(result_type(check, 0));
  if (rank < 0)
    return;
  Types indices = types_new(check, rank);
  while (indices.count < (uint32_t)rank)
    indices.items[indices.count++] = mlir_index_type(check_terms(check->checker));
  expect_arguments(check, 0, indices);
}

static void check_generate(OpCheck *check) {
  check_sizes(check, "dynamicExtents");
  check_index_arguments(check);
}

static void check_pad(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  const Term *low = attribute_of_kind(check, "static_low", MLIR_DENSE_ARRAY);
  const Term *high = attribute_of_kind(check, "static_high", MLIR_DENSE_ARRAY);
  check_index_arguments(check);
  int rank = mlir_rank(source);
  if (!low || !high || rank < 0 || mlir_rank(result) < 0)
    return;
  if ((int)low->number_count != rank || (int)high->number_count != rank ||
      mlir_rank(result) != rank) {
    REJECT(check, "`low`, `high` and the result must each have %u dimension%s, like the source",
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
      REJECT(check, "padding makes dimension %d of size %lld, but the result is %s", i,
             (long long)size, op_check_show(check, result));
  }
}

static void check_tensor_yield(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  Types results = parent && mlir_is_exact(parent) ? types_of_results(check, parent) : (Types){0};
  if (results.count == 1)
    expect_operands(check, DIAG_RETURN_MISMATCH, mlir_operands(check->op),
                    (Types){(const Term *[]){mlir_element(results.items[0])}, 1},
                    "the tensor holds");
}

static void check_from_elements(OpCheck *check) {
  expect_count(check, "elements", mlir_element_count(result_type(check, 0)),
               "element of the result");
}

static void check_memref_global(OpCheck *check) {
  const Term *type = attribute_of_kind(check, "type", MLIR_MEMREF);
  const Term *initial = mlir_attribute_type(attribute_named(check, "initial_value"));
  if (dynamic_size_count(type) > 0)
    REJECT(check, "a global must have static sizes, but is %s", op_check_show(check, type));
  if (shapes_conflict(type, initial) || term_differs(mlir_element(type), mlir_element(initial)))
    REJECT(check, "a value of type %s cannot initialize %s", op_check_show(check, initial),
           op_check_show(check, type));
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
