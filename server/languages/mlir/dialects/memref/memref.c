// The `memref` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"
#include "languages/mlir/dialects/memref/layouts.h"

static void read_prefetch(Parser *p) {
  Operands memref = read_operand(p, "memref");
  read_indices(p);
  read_prefetch_hints(p, memref);
}

static Operands read_dma_place(Parser *p) {
  Operands memref = op_operand(p, 0);
  op_set_type(p, op_operands_in(p, 0, '[', ']'), mlir_index_type(p->pool));
  return memref;
}

static void read_dma_start(Parser *p) {
  Operands memrefs[3];
  memrefs[0] = read_dma_place(p);
  expect_token(p, ',');
  memrefs[1] = read_dma_place(p);
  expect_token(p, ',');
  op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
  expect_token(p, ',');
  memrefs[2] = read_dma_place(p);
  read_dma_end(p, memrefs);
}

static void read_generic_atomic(Parser *p) {
  Operands memref = read_operand(p, "memref");
  read_indices(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, memref, type);
  op_imply_result(p, element_or_self(p, type));
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_transpose(Parser *p) {
  Operands source = read_operand(p, "in");
  op_set_attribute(p, "permutation", parse_affine_map(p));
  op_attr_dict(p);
  op_set_type(p, source, read_colon_type(p));
  expect_word(p, "to");
  op_set_result(p, 0, parse_type(p));
}

static const Term *tensor_like(TermPool *pool, const Term *const *memref) {
  return term_is(*memref, MLIR_MEMREF)
             ? mlir_shaped_type(pool, MLIR_TENSOR, (*memref)->numbers, (*memref)->number_count,
                                mlir_element(*memref))
             : NULL;
}

// `memref<2xf32>`, and then perhaps `= uninitialized` or `= dense<…>`.
static void read_global_value(Parser *p, const FormatElement *directive) {
  uint32_t start = token_span(p).start;
  const Term *type = parse_type(p);
  if (mlir_is_known(type) && type->kind != MLIR_MEMREF)
    fail_at(p, span_since(p, start), "expected a memref, found `%s`", show_term(p, type));
  format_set_attribute(p, &directive->children[0], type);
  if (!take_token(p, '='))
    return;
  format_set_attribute(p, &directive->children[1],
                       take_word(p, "uninitialized")
                           ? mlir_leaf(p->pool, MLIR_UNIT, STR(""))
                           : parse_attribute_of_type(p, derive_with(p, tensor_like, &type, 1)));
}

static void check_global_variable(OpCheck *check) {
  const Term *type = attribute_of_kind(check, "type", MLIR_MEMREF);
  const Term *initial = mlir_attribute_type(attribute_named(check, "initial_value"));
  if (dynamic_size_count(type) > 0)
    REJECT(check, "a global must have static sizes, but is %s", op_check_show(check, type));
  if (shapes_conflict(type, initial) || term_differs(mlir_element(type), mlir_element(initial)))
    REJECT(check, "a value of type %s cannot initialize %s", op_check_show(check, initial),
           op_check_show(check, type));
}

static void check_get_global(OpCheck *check) {
  check_result_against(check, target_of_kind(check, "name", "memref.global"), "type");
}

static void check_transpose(OpCheck *check) {
  const Term *map = attribute_of_kind(check, "permutation", MLIR_AFFINE_MAP);
  if (!term_is_certain(map))
    return;
  TermPool *pool = check_terms(check->checker);
  int64_t *order = ARENA_NEW(&pool->arena, int64_t, map->child_count + 1);
  for (uint32_t i = 0; i < map->child_count; i++) {
    if (!term_is(map->children[i], MLIR_AFFINE_DIMENSION))
      return;
    order[i] = map->children[i]->numbers[0];
  }
  expect_same_element(check, operand_type(check, 0), result_type(check, 0));
  expect_transposed(check, operand_type(check, 0), result_type(check, 0),
                    mlir_numbers(pool, MLIR_NUMBERS, order, map->child_count));
}

static void check_atomic(OpCheck *check) {
  check_indices(check);
  Str kind = case_named(check, "kind");
  const Term *type = type_named(check, "value");
  bool of_floats = str_ends_with(kind, "f");
  if (kind.size && !str_is(kind, "assign") && term_is(type, of_floats ? MLIR_INTEGER : MLIR_FLOAT))
    REJECT_TYPES(check, "`%.*s` works on %s, not on %s", STR_ARG(kind),
                 of_floats ? "floats" : "integers", op_check_show(check, type));
}

static void check_generic_atomic(OpCheck *check) {
  expect_arguments(check, 0, types_of_results(check, check->op));
}

static void check_atomic_yield(OpCheck *check) {
  const Op *parent = exact_parent(check);
  if (op_is(parent, "memref.generic_atomic_rmw"))
    expect_yielded(check, mlir_operands(check->op), types_of_results(check, parent),
                   "the operation around it gives");
}

static void check_dma_wait(OpCheck *check) {
  expect_count(check, "tagIndices", mlir_rank(type_named(check, "tagMemRef")), "dimension");
}

static void check_reallocation(OpCheck *check) {
  expect_dynamic_sizes(check, "dynamicResultSize");
}

// The results are the buffer, the offset, the sizes and the strides.
static void check_metadata(OpCheck *check) {
  const Term *source = operand_type(check, 0);
  uint32_t count = mlir_results(check->op).count;
  expect_same_element(check, source, result_type(check, 0));
  if (mlir_rank(source) >= 0 && count != 2 + 2 * source->number_count)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "%s gives %u results: its buffer, its offset, and each size and stride",
                    op_check_show(check, source), 2 + 2 * source->number_count);
}

static const OpHooks OPS[] = {
    {"memref.alloc memref.alloca", .check = check_allocation},
    {"memref.alloca_scope", .read = read_region_with_results},
    {"memref.load memref.store", .check = check_indices},
    {"memref.prefetch", .read = read_prefetch, .check = check_indices},
    {"memref.generic_atomic_rmw", .read = read_generic_atomic, .check = check_generic_atomic},
    {"memref.dma_start", .read = read_dma_start},
    {"memref.global", .check = check_global_variable},
    {"memref.get_global", .check = check_get_global},
    {"memref.view", .check = memref_check_view},
    {"memref.cast", .check = memref_check_cast},
    {"memref.subview", .check = memref_check_subview},
    {"memref.reinterpret_cast", .check = memref_check_reinterpret_cast},
    {"memref.collapse_shape", .check = memref_check_collapse},
    {"memref.expand_shape", .check = memref_check_expand},
    {"memref.reshape", .check = memref_check_reshape},
    {"memref.transpose", .read = read_transpose, .check = check_transpose},
    {"memref.atomic_rmw", .check = check_atomic},
    {"memref.atomic_yield", .check = check_atomic_yield},
    {"memref.dma_wait", .check = check_dma_wait},
    {"memref.realloc", .check = check_reallocation},
    {"memref.extract_strided_metadata", .check = check_metadata},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"GlobalMemrefOpTypeAndInitialValue", 2, read_global_value},
    {0},
};

const DialectHooks MEMREF_HOOKS = {"memref", OPS, DIRECTIVES};
