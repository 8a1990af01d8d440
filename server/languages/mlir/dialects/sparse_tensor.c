// The `sparse_tensor` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

static const Term *iterator_of(TermPool *pool, const Term *const *space) {
  if (!mlir_is_dialect_type(*space, "sparse_tensor.iter_space"))
    return NULL;
  Term iterator = **space;
  iterator.text = STR("sparse_tensor.iterator");
  iterator.flags = 0;
  return term_make(pool, &iterator);
}

// `at(%i, _)`, or nothing.
static void read_coordinates(Parser *p) {
  uint64_t used = 0;
  uint32_t level = 0;
  for (bool more = take_word(p, "at") && list_open(p, '(', ')'); more;
       more = list_next(p, ')'), level++) {
    if (take_word(p, "_"))
      continue;
    op_argument(p, mlir_index_type(p->pool));
    used |= level < 64 ? (uint64_t)1 << level : 0;
  }
  op_set_attribute(p, "crdUsedLvls", i64_attribute(p, (int64_t)used));
}

// What follows the spaces, up to the first region. Returns the types of the spaces.
static const Term *read_header(Parser *p, Operands spaces, bool in_parentheses) {
  read_coordinates(p);
  uint32_t first = 0;
  bool carries = take_word(p, "iter_args");
  Operands initial = carries ? op_assignments(p, op_group(p, "initArgs"), &first) : (Operands){0};
  expect_token(p, ':');
  const Term *types = in_parentheses ? parse_types_in_parentheses(p) : parse_types(p);
  op_set_types(p, spaces, types);
  const Term *results = read_arrow_types(p);
  op_set_assignment_types(p, initial, first, results);
  op_set_results(p, ALL_GROUPS, results);
  return types;
}

static void read_iterate(Parser *p) {
  uint32_t iterator = op_argument(p, NULL);
  expect_word(p, "in");
  const Term *space = term_child(read_header(p, read_operand(p, "iterSpace"), false), 0);
  op_set_argument_type(p, iterator, derive_with(p, iterator_of, &space, 1));
  op_region_body(p, 0);
  op_attr_dict(p);
}

// `%a, _`, with an iterator for each space that has a value.
static void read_case(Parser *p, const Term *spaces) {
  uint32_t index = 0;
  do {
    const Term *space = term_child(spaces, index++);
    if (!take_word(p, "_"))
      op_argument(p, derive_with(p, iterator_of, &space, 1));
  } while (take_token(p, ','));
  op_region_body(p, 0);
}

static void read_coiterate(Parser *p) {
  const Term *spaces = read_header(p, op_operands_in(p, op_group(p, "iterSpaces"), '(', ')'), true);
  op_share_arguments(p);
  while (take_word(p, "case"))
    read_case(p, spaces);
  op_set_attribute(p, "cases", NULL);
  op_attr_dict(p);
}

// `$first, $end`, written as `0 to 2`, or as `0` for one level.
static void read_levels(Parser *p, const FormatElement *directive) {
  const Term *index = mlir_index_type(p->pool);
  int64_t first = parse_integer(p);
  int64_t end = take_word(p, "to") ? parse_integer(p) : (int64_t)((uint64_t)first + 1);
  format_set_attribute(p, &directive->children[0], mlir_integer_attribute(p->pool, first, index));
  format_set_attribute(p, &directive->children[1], mlir_integer_attribute(p->pool, end, index));
}

static const OpHooks OPS[] = {
    {"sparse_tensor.coiterate", .read = read_coiterate},
    {"sparse_tensor.iterate", .read = read_iterate},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"LevelRange", 2, read_levels},
    {0},
};

const DialectHooks SPARSE_TENSOR_HOOKS = {"sparse_tensor", OPS, DIRECTIVES};
