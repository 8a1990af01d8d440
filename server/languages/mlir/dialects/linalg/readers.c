// The syntax of the structured operations of `linalg`.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/linalg/readers.h"

// They all declare their inputs first, and then their outputs.
enum { INPUTS, OUTPUTS };

// `{…} ins(%a : type) outs(%b : type)`, of which any may be left out. Returns the outputs.
static Operands read_operands(Parser *p) {
  op_prop_dict(p);
  op_attr_dict(p);
  if (take_word(p, "ins"))
    read_typed_operands_in_parentheses(p, INPUTS);
  return take_word(p, "outs") ? read_typed_operands_in_parentheses(p, OUTPUTS) : (Operands){0};
}

static void read_assigned(Parser *p, const char *name) {
  expect_word(p, name);
  expect_token(p, '=');
  op_declared_attribute(p, name);
}

void linalg_read_named(Parser *p) {
  if (at_word(p, "indexing_maps") && declared_attribute(p, STR("indexing_maps")))
    read_assigned(p, "indexing_maps");
  read_operands(p);
  op_attr_dict(p);
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
}

void linalg_read_contract(Parser *p) {
  read_assigned(p, "indexing_maps");
  linalg_read_named(p);
}

// Whether `#linalg.elementwise_kind<…>` names a function that later releases have added.
static bool is_later_kind(const Term *kind) {
  const Term *name = term_is(kind, MLIR_DIALECT_ATTRIBUTE) ? term_child(kind, 0) : NULL;
  return name &&
         is_among(name->text, "sin cos tan asin acos atan asinh acosh atanh log2 log10 log1p");
}

void linalg_read_elementwise(Parser *p) {
  if (at(p, '<'))
    op_declared_attribute(p, "kind");
  else
    read_assigned(p, "kind");
  if (is_later_kind(op_attribute(p, "kind")))
    give_up(p, "this kind is from a later release");
  linalg_read_named(p);
}

void linalg_read_generic(Parser *p) {
  static const char *const KEYS[] = {"iterator_types", "indexing_maps"};
  read_trait(p, KEYS, COUNT_OF(KEYS));
  read_operands(p);
  if (take_word(p, "attrs") && expect_token(p, '='))
    op_attr_dict(p);
  op_region_body(p, 0);
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
  expect_required_attributes(p);
}

static void imply_results(Parser *p, Operands outputs) {
  const Term *types = op_types_of(p, outputs);
  uint32_t base = p->terms.count;
  for (uint32_t i = 0; types && i < types->child_count; i++)
    if (gives_result(p, types->children[i]))
      push_term(p, types->children[i]);
  op_set_results(p, ALL_GROUPS, pop_node(p, TERM_LIST, base));
}

// `{ arith.addf }` or `{ arith.addf {…} }`, which stands for a body of that one operation.
static bool take_payload(Parser *p) {
  // The grammar takes the latter for a region, which is then left to itself.
  if (take_token(p, TOKEN_REGION))
    return true;
  if (!take_token(p, '{'))
    return false;
  read_key(p);
  if (at_dictionary(p))
    parse_dictionary(p);
  return expect_token(p, '}');
}

// `array` names the attribute that follows the operands, if one does.
static void read_destination_style(Parser *p, const char *array) {
  Operands outputs = read_operands(p);
  if (array)
    read_assigned(p, array);
  op_attr_dict(p);
  imply_results(p, outputs);
}

static void read_with_body(Parser *p, const char *array) {
  bool has_payload = take_payload(p);
  read_destination_style(p, array);
  if (has_payload)
    return;
  if (at(p, '('))
    read_typed_arguments(p);
  op_region_body(p, 0);
}

void linalg_read_map(Parser *p) {
  read_with_body(p, NULL);
}

void linalg_read_reduce(Parser *p) {
  read_with_body(p, "dimensions");
}

void linalg_read_transpose(Parser *p) {
  read_destination_style(p, "permutation");
}

void linalg_read_broadcast(Parser *p) {
  read_destination_style(p, "dimensions");
}

void linalg_read_packing(Parser *p) {
  if (mlir_is_memref(read_stated(p, "dest")))
    give_up(p, "packing into a memref is from a later release");
}

void linalg_read_yield(Parser *p) {
  Operands values = op_operands(p, 0);
  op_attr_dict(p);
  if (values.count && expect_token(p, ':'))
    op_set_types(p, values, parse_types(p));
}
