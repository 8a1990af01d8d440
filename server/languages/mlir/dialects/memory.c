// The `memref` and `bufferization` dialects.

#include "languages/mlir/dialects/memory.h"

static void read_choice(Parser *p, const char *attribute, const char *yes, const char *no) {
  expect_token(p, ',');
  bool chosen = take_word(p, yes);
  if (!chosen && !take_word(p, no))
    fail_expected(p, arena_format(p->scratch, "`%s` or `%s`", yes, no));
  op_set_attribute(p, attribute, bool_attribute(p, chosen));
}

void read_prefetch_hints(Parser *p, Operands memref) {
  read_choice(p, "isWrite", "write", "read");
  expect_token(p, ',');
  expect_word(p, "locality");
  expect_token(p, '<');
  op_declared_attribute(p, "localityHint");
  expect_token(p, '>');
  read_choice(p, "isDataCache", "data", "instr");
  op_attr_dict(p);
  op_set_type(p, memref, read_colon_type(p));
}

static void read_prefetch(Parser *p) {
  Operands memref = read_operand(p, "memref");
  read_indices(p);
  read_prefetch_hints(p, memref);
}

void read_dma_end(Parser *p, const Operands memrefs[3]) {
  if (take_token(p, ',')) {
    op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
    expect_token(p, ',');
    op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
  }
  op_attr_dict(p);
  op_set_type(p, memrefs[0], read_colon_type(p));
  op_set_type(p, memrefs[1], read_next_type(p));
  op_set_type(p, memrefs[2], read_next_type(p));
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

static void read_alloc_tensor(Parser *p) {
  op_operands_in(p, op_group(p, "dynamic_sizes"), '(', ')');
  Operands copy = take_word(p, "copy") ? read_operand_in_parentheses(p, "copy") : (Operands){0};
  if (take_word(p, "size_hint")) {
    expect_token(p, '=');
    read_operand(p, "size_hint");
  }
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, copy, type);
  op_set_result(p, 0, type);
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

const OpSyntax MEMORY_SYNTAXES[] = {
    {"memref.alloca_scope", read_region_with_results},
    {"memref.dma_start", read_dma_start},
    {"memref.generic_atomic_rmw", read_generic_atomic},
    {"memref.prefetch", read_prefetch},
    {"memref.transpose", read_transpose},
    {"bufferization.alloc_tensor", read_alloc_tensor},
    {0},
};

const Directive MEMORY_DIRECTIVES[] = {
    {"memref", "GlobalMemrefOpTypeAndInitialValue", 2, read_global_value},
    {0},
};
