// The `linalg` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"
#include "languages/mlir/dialects/linalg/readers.h"

static const Term *element_in_body(const Term *type) {
  return mlir_is_tensor(type) || mlir_is_memref(type) ? mlir_element(type)
         : term_is(type, MLIR_DIALECT_TYPE)           ? NULL
                                                      : type;
}

// There is a result for each output that is a tensor.
static void check_destinations(OpCheck *check, MlirOperands outputs) {
  Types results = types_of_results(check, check->op);
  uint32_t tensors = 0;
  EACH (output, outputs.items, outputs.count) {
    const Term *type = type_of(check, output);
    if (!mlir_is_tensor(type) && !mlir_is_memref(type))
      return;
    if (mlir_is_tensor(type) && tensors++ < results.count)
      expect_type(check, mlir_result_span(check->op, tensors - 1), "like its output, the result",
                  results.items[tensors - 1], type);
  }
  if (tensors != results.count)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "there must be %u result%s, one for each tensor in `outs`, but there %s %u",
                    COUNTED(tensors), results.count == 1 ? "is" : "are", results.count);
}

static void check_body(OpCheck *check) {
  Types arguments = types_of(check, mlir_operands(check->op));
  EACH (type, arguments.items, arguments.count)
    *type = element_in_body(*type);
  expect_arguments(check, 0, arguments);
}

static void check_generic(OpCheck *check) {
  const Term *maps = attribute_of_kind(check, "indexing_maps", MLIR_ARRAY);
  const Term *iterators = attribute_of_kind(check, "iterator_types", MLIR_ARRAY);
  if (maps)
    expect_indexed(check, mlir_operands(check->op), maps,
                   iterators ? (int64_t)iterators->child_count : -1, false);
  check_destinations(check, operands_named(check, "outputs"));
  check_body(check);
}

// The loops that index each operand of a named operation, as letters.
static const char *const PRODUCTS[][4] = {
    {"linalg.matmul", "ik", "kj", "ij"},
    {"linalg.batch_matmul", "bik", "bkj", "bij"},
    {"linalg.batch_reduce_matmul", "bik", "bkj", "ij"},
    {"linalg.matvec", "ik", "k", "i"},
    {"linalg.vecmat", "k", "kj", "j"},
    {"linalg.batch_matvec", "bik", "bk", "bi"},
    {"linalg.batch_vecmat", "bk", "bkj", "bj"},
    {"linalg.dot", "k", "k", ""},
};

static const Term *map_of_letters(TermPool *pool, const char *letters) {
  const Term *indices[4];
  uint32_t count = 0;
  for (; letters[count]; count++)
    indices[count] = mlir_numbers(pool, MLIR_AFFINE_DIMENSION, &(int64_t){letters[count] - 'a'}, 1);
  return mlir_node(pool, MLIR_AFFINE_MAP, indices, count);
}

static const Term *named_maps(OpCheck *check) {
  if (mlir_has_attribute(check->op, "indexing_maps"))
    return attribute_of_kind(check, "indexing_maps", MLIR_ARRAY);
  TermPool *pool = check_terms(check->checker);
  for (size_t i = 0; i < COUNT_OF(PRODUCTS); i++) {
    if (!str_is(check->info->name, PRODUCTS[i][0]))
      continue;
    const Term *maps[3];
    for (size_t j = 0; j < COUNT_OF(maps); j++)
      maps[j] = map_of_letters(pool, PRODUCTS[i][j + 1]);
    return mlir_node(pool, MLIR_ARRAY, maps, COUNT_OF(maps));
  }
  return NULL;
}

static void check_named(OpCheck *check, int input_count) {
  uint32_t inputs = operands_named(check, "inputs").count;
  MlirOperands outputs = operands_named(check, "outputs");
  if (outputs.count != 1)
    op_check_report(check, DIAG_ARITY, check->op->name, "%s needs 1 operand in `outs`, but has %u",
                    check->info->name.data, outputs.count);
  if (input_count >= 0 && inputs != (uint32_t)input_count)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "%s needs %u operand%s in `ins`, but has %u", check->info->name.data,
                    COUNTED(input_count), inputs);
  const Term *maps = named_maps(check);
  if (maps)
    expect_indexed(check, mlir_operands(check->op), maps, -1, false);
  check_destinations(check, outputs);
}

// The name of a convolution or pooling spells the dimensions of its input: `conv_2d_nhwc_hwcf`.
static void check_layout(OpCheck *check) {
  const char *name = check->info->name.data;
  const char *layout =
      strstr(name, "conv_") || strstr(name, "pooling_") ? strstr(name, "_n") : NULL;
  const Term *input = operand_type(check, 0);
  int rank = layout ? (int)strcspn(layout + 1, "_") : -1;
  if (layout && (mlir_is_tensor(input) || mlir_is_memref(input)) && mlir_rank(input) >= 0 &&
      mlir_rank(input) != rank)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->refs->span,
                    "the input of %s must have rank %d, but is %s", name, rank,
                    op_check_show(check, input));
}

static void check_structured_op(OpCheck *check) {
  Str name = check->info->name;
  if (op_info_find(check->info, PART_OPERAND, STR("outputs")) < 0)
    return;
  check_named(check,
              str_ends_with(name, "_q") || str_starts_with(name, "linalg.quantized_") ? 4 : 2);
  check_layout(check);
}

static void check_unary(OpCheck *check) {
  check_named(check, 1);
}

static void check_ternary(OpCheck *check) {
  check_named(check, 3);
}

static void check_elementwise(OpCheck *check) {
  check_named(check, -1);
}

static void check_transpose(OpCheck *check) {
  const Term *order = attribute_of_kind(check, "permutation", MLIR_DENSE_ARRAY);
  if (order)
    expect_transposed(check, operand_type(check, 0), operand_type(check, 1), order);
}

// `larger` has the listed dimensions beyond those of `smaller`.
static void check_added_dimensions(OpCheck *check, const Term *smaller, const Term *larger) {
  const Term *added = attribute_of_kind(check, "dimensions", MLIR_DENSE_ARRAY);
  if (added && mlir_rank(smaller) >= 0 && mlir_rank(larger) >= 0 &&
      smaller->number_count + added->number_count != larger->number_count)
    REJECT(check, "`dimensions` must list what %s has beyond %s", op_check_show(check, larger),
           op_check_show(check, smaller));
}

static void check_broadcast(OpCheck *check) {
  check_added_dimensions(check, operand_type(check, 0), operand_type(check, 1));
}

static void check_reduce(OpCheck *check) {
  check_added_dimensions(check, type_named(check, "inits"), type_named(check, "inputs"));
  if (check->op->code == MLIR_FORM_GENERIC)
    check_body(check);
}

static void check_linalg_yield(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  const OpInfo *info = parent && mlir_is_exact(parent) ? parent->info : NULL;
  if (!info || info->dialect != check->info->dialect || info->operand_count != 2)
    return;
  MlirOperands outputs = mlir_operand_group(parent, 1);
  Types wanted = types_new(check, outputs.count);
  EACH (output, outputs.items, outputs.count)
    wanted.items[wanted.count++] = element_in_body(resolved(check, output->type));
  if (expect_operands(check, DIAG_RETURN_MISMATCH, mlir_operands(check->op), wanted,
                      "the outputs take"))
    check_relate(check->checker, parent, parent->name, "the operation around it");
}

static void check_index(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  const Term *iterators = op_is(parent, "linalg.generic")
                              ? resolved(check, mlir_attribute(parent, "iterator_types"))
                              : NULL;
  int64_t loop;
  if (term_is(iterators, MLIR_ARRAY) && mlir_integer_value(attribute_named(check, "dim"), &loop) &&
      loop >= iterators->child_count)
    REJECT(check, "there is no loop %lld: the operation around it has %u loop%s", (long long)loop,
           COUNTED(iterators->child_count));
}

static void check_softmax(OpCheck *check) {
  check_destinations(check, operands_named(check, "output"));
  expect_dimension(check, "dimension", operand_type(check, 0));
}

static void check_packed(OpCheck *check, const Term *plain, const Term *packed) {
  const Term *tiles = attribute_of_kind(check, "static_inner_tiles", MLIR_DENSE_ARRAY);
  if (!tiles || mlir_rank(plain) < 0 || mlir_rank(packed) < 0)
    return;
  if (packed->number_count != plain->number_count + tiles->number_count) {
    REJECT(check, "%s must have the dimensions of %s, and one more for each tile",
           op_check_show(check, packed), op_check_show(check, plain));
    return;
  }
  for (uint32_t i = 0; i < tiles->number_count; i++)
    if (sizes_conflict(tiles->numbers[i], packed->numbers[plain->number_count + i]))
      REJECT(check, "%s must end with the sizes of the tiles", op_check_show(check, packed));
}

static void check_pack(OpCheck *check) {
  check_packed(check, operand_type(check, 0), operand_type(check, 1));
}

static void check_unpack(OpCheck *check) {
  check_packed(check, operand_type(check, 1), operand_type(check, 0));
}

static const OpHooks OPS[] = {
    {"linalg.*", .read = linalg_read_named, .check = check_structured_op},
    {"linalg.abs linalg.ceil linalg.copy linalg.erf linalg.exp linalg.fill linalg.floor linalg.log "
     "linalg.negf linalg.reciprocal linalg.round linalg.rsqrt linalg.sqrt linalg.square "
     "linalg.tanh",
     .check = check_unary},
    {"linalg.select linalg.fill_rng_2d", .check = check_ternary},
    {"linalg.matmul",
     .snippet = "ins(${1:%a}, ${2:%b} : ${3:type}, ${4:type}) outs(${5:%c} : ${6:type})"},
    {"linalg.contract", .read = linalg_read_contract},
    {"linalg.elementwise", .read = linalg_read_elementwise, .check = check_elementwise},
    {"linalg.generic", .read = linalg_read_generic, .check = check_generic},
    {"linalg.map", .read = linalg_read_map},
    {"linalg.reduce", .read = linalg_read_reduce, .check = check_reduce},
    {"linalg.transpose", .read = linalg_read_transpose, .check = check_transpose},
    {"linalg.broadcast", .read = linalg_read_broadcast, .check = check_broadcast},
    {"linalg.yield", .read = linalg_read_yield, .check = check_linalg_yield},
    {"linalg.index", .check = check_index},
    {"linalg.softmax", .check = check_softmax},
    {"linalg.pack", .check = check_pack},
    {"linalg.unpack", .check = check_unpack},
    {0},
};

const DialectHooks LINALG_HOOKS = {"linalg", OPS, NULL};
