// The syntax of `affine`, whose maps are mostly written with values in place of their inputs.
#include "languages/mlir/dialects/affine/readers.h"
#include "languages/mlir/dialects/common/readers.h"

// A map that is being read. Each mention of a value is an input of its own, and its results are on
// the stack of terms.
typedef struct {
  Group group;
  uint32_t first_operand, first_result;
  int64_t dimensions, symbols;
  VEC(bool) is_symbol; // beside the operands
  Map symbol_names;    // a value that was `symbol(%n)` once stays a symbol
} InlineMap;

static InlineMap start_map(Parser *p, Group group) {
  return (InlineMap){
      .group = group, .first_operand = op_operand_mark(p), .first_result = p->terms.count};
}

static const Term *read_input(Parser *p, void *context) {
  InlineMap *map = context;
  bool is_marked = take_word(p, "symbol") && expect_token(p, '(');
  if (!at(p, TOKEN_VALUE)) {
    fail_expected(p, is_marked ? "a value" : "a value or an integer");
    return NULL;
  }
  if (is_marked)
    map_insert(&map->symbol_names, token_name(p));
  bool is_symbol = is_marked || (map->symbols && map_find(&map->symbol_names, token_name(p)));
  op_set_type(p, op_operand(p, map->group), mlir_index_type(p->pool));
  scratch_push(p, &map->is_symbol, is_symbol);
  if (is_marked)
    expect_token(p, ')');
  int64_t position = is_symbol ? map->symbols++ : map->dimensions++;
  return mlir_numbers(p->pool, is_symbol ? MLIR_AFFINE_SYMBOL : MLIR_AFFINE_DIMENSION, &position,
                      1);
}

static void read_results(Parser *p, InlineMap *map, unsigned open, unsigned close) {
  for (bool more = list_open(p, open, close); more; more = list_next(p, close))
    push_term(p, parse_affine_expression(p, read_input, map));
}

static const Term *finish_map(Parser *p, InlineMap *map) {
  if (map->symbols)
    op_put_last(p, op_operands_since(p, map->first_operand), map->is_symbol.items);
  map_free(&map->symbol_names);
  uint32_t base = p->numbers.count;
  push_number(p, map->dimensions);
  push_number(p, map->symbols);
  return pop_term(p, (Term){.kind = MLIR_AFFINE_MAP}, map->first_result, base);
}

// `%memref[%i + 1, symbol(%n)]`. Returns the memref.
static Operands read_subscripted(Parser *p, Group memref, Group indices, const char *attribute) {
  Operands operand = op_operand(p, memref);
  InlineMap map = start_map(p, indices);
  read_results(p, &map, '[', ']');
  op_set_attribute(p, attribute, finish_map(p, &map));
  return operand;
}

static Operands read_element(Parser *p) {
  return read_subscripted(p, op_group(p, "memref"), op_group(p, "indices"), "map");
}

// Returns the type of the memref.
static const Term *read_access(Parser *p) {
  Operands memref = read_element(p);
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, memref, type);
  return type;
}

void affine_read_load(Parser *p) {
  op_imply_result(p, element_or_self(p, read_access(p)));
}

void affine_read_vector_load(Parser *p) {
  read_access(p);
  op_set_result(p, 0, read_next_type(p));
}

void affine_read_store(Parser *p) {
  Operands value = read_operand(p, "value");
  expect_token(p, ',');
  op_set_type(p, value, element_or_self(p, read_access(p)));
}

void affine_read_vector_store(Parser *p) {
  Operands value = read_operand(p, "value");
  expect_token(p, ',');
  read_access(p);
  op_set_type(p, value, read_next_type(p));
}

void affine_read_prefetch(Parser *p) {
  read_prefetch_hints(p, read_element(p));
}

void affine_read_dma_start(Parser *p) {
  static const char *const MAPS[] = {"src_map", "dst_map", "tag_map"};
  Operands memrefs[COUNT_OF(MAPS)];
  for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
    memrefs[i] = read_subscripted(p, 0, 0, MAPS[i]);
    expect_token(p, ',');
  }
  op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
  read_dma_end(p, memrefs);
}

void affine_read_dma_wait(Parser *p) {
  Operands tag = read_subscripted(p, 0, 0, "tag_map");
  expect_token(p, ',');
  op_set_type(p, op_operand(p, 0), mlir_index_type(p->pool));
  op_attr_dict(p);
  op_set_type(p, tag, read_colon_type(p));
}

// `(%dimensions)[%symbols]`, behind a map or a set.
static void read_inputs_of(Parser *p, const Term *map, Group group, bool must_split_alike) {
  uint32_t mark = op_operand_mark(p);
  uint32_t start = token_span(p).start;
  uint32_t dimensions = op_operands_in(p, group, '(', ')').count;
  if (at(p, '['))
    op_operands_in(p, group, '[', ']');
  Operands inputs = op_operands_since(p, mark);
  op_set_type(p, inputs, mlir_index_type(p->pool));
  if (must_split_alike && (term_is(map, MLIR_AFFINE_MAP) || term_is(map, MLIR_INTEGER_SET))) {
    expect_amount(p, start, dimensions, (uint32_t)map->numbers[0], "dimension");
    expect_amount(p, start, inputs.count - dimensions, (uint32_t)map->numbers[1], "symbol");
  }
}

static void read_application(Parser *p, bool must_split_alike) {
  const Term *map = parse_attribute(p);
  op_set_attribute(p, "map", map);
  read_inputs_of(p, map, 0, must_split_alike);
  op_attr_dict(p);
}

void affine_read_apply(Parser *p) {
  read_application(p, true);
}

void affine_read_extremum(Parser *p) {
  read_application(p, false);
}

void affine_read_if(Parser *p) {
  const Term *set = parse_attribute(p);
  op_set_attribute(p, "condition", set);
  read_inputs_of(p, set, 0, true);
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
  read_branches(p);
}

// `() -> (value)`, or `()[s0] -> (s0)`.
static const Term *simple_map(TermPool *pool, unsigned kind, int64_t value) {
  const Term *result = mlir_numbers(pool, kind, &value, 1);
  return term_make(pool, &(Term){.kind = MLIR_AFFINE_MAP,
                                 .numbers = (int64_t[]){0, kind == MLIR_AFFINE_SYMBOL},
                                 .number_count = 2,
                                 .children = &result,
                                 .child_count = 1});
}

static const Term *constant_map(TermPool *pool, const Term *const *attribute) {
  int64_t value = 0;
  return mlir_integer_value(*attribute, &value) ? simple_map(pool, MLIR_AFFINE_CONSTANT, value)
                                                : NULL;
}

// `combiner` is the word that a map with several results needs.
static const Term *read_bound(Parser *p, const char *combiner, Group group) {
  bool combines = take_word(p, combiner);
  if (at(p, TOKEN_VALUE)) {
    op_operand(p, group);
    return simple_map(p->pool, MLIR_AFFINE_SYMBOL, 0);
  }
  if (at(p, TOKEN_INTEGER) || at(p, '-'))
    return simple_map(p->pool, MLIR_AFFINE_CONSTANT, parse_integer(p));
  uint32_t start = token_span(p).start;
  if (!at(p, TOKEN_HASH) && !at_word(p, "affine_map"))
    fail_expected(p, "a value, an integer or an affine map");
  const Term *map = parse_attribute(p);
  if (is_unresolved(map) && !at(p, '('))
    return derive_with(p, constant_map, &map, 1);
  if (!combines && term_is(map, MLIR_AFFINE_MAP) && map->child_count > 1)
    fail_at(p, span_since(p, start), "a bound with several results needs `%s` before it", combiner);
  read_inputs_of(p, map, group, true);
  return map;
}

static const Term *read_step(Parser *p, const Term *index) {
  if (!take_word(p, "step"))
    return mlir_integer_attribute(p->pool, 1, index);
  if (!at(p, TOKEN_INTEGER) && !at(p, TOKEN_HASH))
    fail_expected(p, "a positive integer");
  return parse_attribute_of_type(p, index);
}

void affine_read_for(Parser *p) {
  const Term *index = mlir_index_type(p->pool);
  op_argument(p, index);
  expect_token(p, '=');
  op_set_attribute(p, "lowerBoundMap", read_bound(p, "max", op_group(p, "lowerBoundOperands")));
  expect_word(p, "to");
  op_set_attribute(p, "upperBoundMap", read_bound(p, "min", op_group(p, "upperBoundOperands")));
  op_set_attribute(p, "step", read_step(p, index));
  if (take_word(p, "iter_args"))
    read_carried_values(p, op_group(p, "inits"));
  op_region_body(p, 0);
  op_attr_dict(p);
}

// `(0, max(%a, %b))`
static void read_parallel_bounds(Parser *p, const char *combiner, const char *map_name,
                                 const char *groups_name, uint32_t loops) {
  uint32_t start = token_span(p).start;
  InlineMap map = start_map(p, 0);
  VEC(int64_t) sizes = {0};
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')')) {
    uint32_t base = p->terms.count;
    if (take_word(p, combiner))
      read_results(p, &map, '(', ')');
    else
      push_term(p, parse_affine_expression(p, read_input, &map));
    scratch_push(p, &sizes, p->terms.count - base);
  }
  op_set_attribute(p, map_name, finish_map(p, &map));
  op_set_attribute(p, groups_name, dense_integers(p, 32, sizes.items, sizes.count));
  expect_amount(p, start, sizes.count, loops, "bound");
}

static const Term *read_parallel_steps(Parser *p, uint32_t loops) {
  uint32_t base = p->terms.count;
  if (!take_word(p, "step")) {
    while (p->terms.count - base < loops)
      push_term(p, i64_attribute(p, 1));
    return pop_node(p, MLIR_ARRAY, base);
  }
  uint32_t start = token_span(p).start;
  InlineMap map = start_map(p, 0);
  read_results(p, &map, '(', ')');
  const Term *steps = finish_map(p, &map);
  if (map.is_symbol.count)
    fail_at(p, span_since(p, start), "the steps must be constants");
  for (uint32_t i = 0; steps && i < steps->child_count; i++) {
    const Term *step = steps->children[i];
    push_term(p, term_is(step, MLIR_AFFINE_CONSTANT) ? i64_attribute(p, step->numbers[0]) : NULL);
  }
  expect_amount(p, start, p->terms.count - base, loops, "step");
  return pop_node(p, MLIR_ARRAY, base);
}

static const Term *read_reductions(Parser *p) {
  uint32_t base = p->terms.count;
  if (take_word(p, "reduce")) {
    for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')')) {
      push_term(p, mlir_leaf(p->pool, MLIR_KEYWORD, token_content(p)));
      expect_token(p, TOKEN_STRING);
    }
  }
  return pop_node(p, MLIR_ARRAY, base);
}

void affine_read_parallel(Parser *p) {
  uint32_t loops = read_arguments(p, mlir_index_type(p->pool));
  expect_token(p, '=');
  read_parallel_bounds(p, "max", "lowerBoundsMap", "lowerBoundsGroups", loops);
  expect_word(p, "to");
  read_parallel_bounds(p, "min", "upperBoundsMap", "upperBoundsGroups", loops);
  op_set_attribute(p, "steps", read_parallel_steps(p, loops));
  op_set_attribute(p, "reductions", read_reductions(p));
  read_region_with_results(p);
}

// Later releases also take vectors of indices, which the format cannot give to the operands.
static void read_linearization(Parser *p, const char *results) {
  if (term_is(read_stated(p, results), MLIR_VECTOR))
    give_up(p, "vectors of indices are from a later release");
}

void affine_read_linearize(Parser *p) {
  read_linearization(p, "linear_index");
}

void affine_read_delinearize(Parser *p) {
  read_linearization(p, "multi_index");
}
