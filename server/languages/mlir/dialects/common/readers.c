#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/spelled.h"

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

void read_dma_end(Parser *p, const Operands memrefs[3]) {
  // MLIR takes a comma with no values after it.
  if (take_token(p, ',') && at(p, TOKEN_VALUE)) {
    op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
    expect_token(p, ',');
    op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
  }
  op_attr_dict(p);
  op_set_type(p, memrefs[0], read_colon_type(p));
  op_set_type(p, memrefs[1], read_next_type(p));
  op_set_type(p, memrefs[2], read_next_type(p));
}

void read_counted_loop(Parser *p) {
  take_flag(p, "unsigned", "unsignedCmp");
  uint32_t variable = op_argument(p, NULL);
  expect_token(p, '=');
  read_operand(p, "lowerBound");
  expect_word(p, "to");
  read_operand(p, "upperBound");
  expect_word(p, "step");
  read_operand(p, "step");
  Operands bounds = op_operands_since(p, 0);
  if (take_word(p, "iter_args"))
    read_carried_values(p, op_group(p, "initArgs"));
  const Term *type = take_token(p, ':') ? parse_type(p) : mlir_index_type(p->pool);
  op_set_type(p, bounds, type);
  op_set_argument_type(p, variable, type);
  op_region_body(p, 0);
  op_attr_dict(p);
}

void read_conditional_regions(Parser *p) {
  read_operand(p, "condition");
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
  read_branches(p);
}

void read_case_regions(Parser *p, const FormatElement *directive) {
  VEC(int64_t) values = {0};
  while (take_word(p, "case")) {
    scratch_push(p, &values, parse_integer(p));
    op_region_body(p, format_group(p, &directive->children[1]));
  }
  format_set_attribute(p, &directive->children[0],
                       mlir_dense_array(p->pool, 64, values.items, values.count));
}

void read_attribute_values(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  for (bool more = at_dictionary(p) && open_braces(p); more; more = list_next(p, '}')) {
    push_term(p, read_string(p));
    expect_token(p, '=');
    op_operand(p, format_group(p, &directive->children[0]));
  }
  format_set_attribute(p, &directive->children[1], pop_node(p, MLIR_ARRAY, base));
}

void read_range_type(Parser *p, const FormatElement *directive) {
  const Term *elements = format_referenced(p, &directive->children[0]);
  format_set_type(p, &directive->children[1],
                  elements && elements->child_count ? pdl_range_of(p, elements->children[0])
                                                    : read_colon_type(p));
}

const Term *read_stated(Parser *p, const char *group) {
  if (op_info(p)->format)
    format_read(p, op_info(p)->format);
  else
    give_up(p, "it has no format");
  return op_stated_type(p, group);
}
