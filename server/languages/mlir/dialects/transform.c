// The `transform` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static void read_split(Parser *p) {
  Operands target = read_operand(p, "target");
  expect_word(p, "after");
  Operands sizes = at(p, TOKEN_VALUE) ? read_operand(p, "dynamic_chunk_sizes") : (Operands){0};
  op_set_attribute(p, "static_chunk_sizes",
                   i64_attribute(p, sizes.count ? MLIR_DYNAMIC : parse_integer(p)));
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, target, type);
  if (sizes.count)
    op_set_type(p, sizes, read_next_type(p));
  op_set_result(p, 0, type);
  expect_required_attributes(p);
}

// An attribute, a value, or an array of these. A value stands as an unknown attribute.
static const Term *read_option_value(Parser *p, Group group) {
  if (at(p, TOKEN_VALUE)) {
    op_operand(p, group);
    return NULL;
  }
  if (!at(p, '['))
    return parse_attribute(p);
  if (!enter_nested(p))
    return NULL;
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    push_term(p, read_option_value(p, group));
  leave_nested(p);
  return pop_node(p, MLIR_ARRAY, base);
}

// `$options, $values`, written as `{"name" = 1, "other" = %a}`.
static void read_pass_options(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  for (bool more = open_braces(p); more; more = list_next(p, '}')) {
    Str key = read_key(p);
    expect_token(p, '=');
    const Term *value = read_option_value(p, format_group(p, &directive->children[1]));
    push_term(p, mlir_make_entry(p->pool, key, value));
  }
  format_set_attribute(p, &directive->children[0], pop_node(p, MLIR_DICTIONARY, base));
}

// `@matcher -> @action, …`
static void read_matchers(Parser *p, const FormatElement *directive) {
  VEC(const Term *) actions = {0};
  uint32_t base = p->terms.count;
  do {
    push_term(p, parse_symbol(p));
    expect_token(p, TOKEN_ARROW);
    scratch_push(p, &actions, parse_symbol(p));
  } while (take_token(p, ','));
  format_set_attribute(p, &directive->children[0], pop_node(p, MLIR_ARRAY, base));
  format_set_attribute(p, &directive->children[1],
                       mlir_node(p->pool, MLIR_ARRAY, actions.items, actions.count));
}

// `$positions, $is_inverted, $is_all`, written as `all`, `0, 1` or `except(0, 1)`.
static void read_positions(Parser *p, const FormatElement *directive) {
  VEC(int64_t) positions = {0};
  bool is_all = take_word(p, "all");
  bool is_inverted = !is_all && take_word(p, "except") && expect_token(p, '(');
  for (bool more = !is_all; more; more = take_token(p, ','))
    scratch_push(p, &positions, parse_integer(p));
  if (is_inverted)
    expect_token(p, ')');
  format_set_attribute(p, &directive->children[0],
                       mlir_dense_array(p->pool, 64, positions.items, positions.count));
  if (is_all || is_inverted)
    format_set_attribute(p, &directive->children[is_all ? 2 : 1],
                         mlir_leaf(p->pool, MLIR_UNIT, STR("")));
}

// `type($operand), type($results)`, written as `(type) -> types`. Unless a third argument forbids
// it, the operand's type may stand alone.
static void read_semi_function_type(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  bool has_results =
      at(p, '(') || (directive->child_count > 2 && str_is(arguments[2].text, "false"));
  if (has_results)
    expect_token(p, '(');
  format_set_type(p, &arguments[0], parse_type(p));
  if (!has_results)
    return;
  expect_token(p, ')');
  expect_token(p, TOKEN_ARROW);
  format_set_types(p, &arguments[1], parse_result_types(p));
}

// `$root, type(…), $others, type(…)`, written as `%a, %b : types`, with or without parentheses
// around the types.
static void read_sequence_operands(Parser *p, const FormatElement *directive) {
  if (!at(p, TOKEN_VALUE))
    return;
  uint32_t mark = op_operand_mark(p);
  op_operand(p, format_group(p, &directive->children[0]));
  if (take_token(p, ','))
    op_operands(p, format_group(p, &directive->children[2]));
  expect_token(p, ':');
  const Term *types = at(p, '(') ? parse_types_in_parentheses(p) : parse_types(p);
  op_set_types(p, op_operands_since(p, mark), types);
}

// `type($operand)`, and then those of results that are all alike, written as `(type) -> type`.
static void read_size_types(Parser *p, const FormatElement *directive) {
  expect_token(p, '(');
  format_set_type(p, &directive->children[0], parse_type(p));
  expect_token(p, ')');
  expect_token(p, TOKEN_ARROW);
  const Term *types = parse_result_types(p);
  for (uint32_t i = 1; i < directive->child_count; i++)
    format_set_types(p, &directive->children[i], types);
}

// `$packed, $values, $constants`, written as `*(%packed)` or as a list.
static void read_packed_or_listed(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  if (!take_token(p, '*')) {
    format_set_attribute(p, &arguments[2],
                         read_index_list(p, format_group(p, &arguments[1]), '[', ']', NULL, NULL));
    return;
  }
  op_operands_in(p, format_group(p, &arguments[0]), '(', ')');
}

// Later releases let more of these lists be packed.
static void read_listed(Parser *p, const FormatElement *directive) {
  if (at(p, '*'))
    give_up(p, "a packed list here is from a later release");
  read_dynamic_index_list(p, directive);
}

// `$constant, $value`
static void read_selected_region(Parser *p, const FormatElement *directive) {
  if (at(p, TOKEN_VALUE))
    op_operand(p, format_group(p, &directive->children[1]));
  else
    format_set_attribute(p, &directive->children[0], i64_attribute(p, parse_integer(p)));
}

static void check_transform_yield(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  if (!parent || !mlir_is_exact(parent))
    return;
  MlirOperands operands = mlir_operands(check->op);
  const Term *outputs = mlir_outputs(resolved(check, mlir_attribute(parent, "function_type")));
  if (op_is(parent, "transform.named_sequence") && outputs)
    expect_operands(check, DIAG_RETURN_MISMATCH, operands, types_of_list(outputs),
                    "the sequence returns");
  else if (op_is(parent, "transform.sequence"))
    expect_operands(check, DIAG_RETURN_MISMATCH, operands, types_of_results(check, parent),
                    "the sequence gives");
}

static void check_match_structured(OpCheck *check) {
  expect_arguments(check, 0, (Types){(const Term *[]){NULL}, 1});
}

// There is a loop for each tile size that is not 0.
static void check_loop_count(OpCheck *check) {
  const Term *sizes = attribute_of_kind(check, "static_sizes", MLIR_DENSE_ARRAY);
  if (!sizes)
    return;
  uint32_t wanted = 0;
  EACH (size, sizes->numbers, sizes->number_count)
    wanted += *size != 0;
  uint32_t loops = mlir_result_group(check->op, 1).count;
  if (loops != wanted)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "these tile sizes make %u loop%s, so there must be %u results, not %u",
                    COUNTED(wanted), wanted + 1, loops + 1);
}

static void check_interchange(OpCheck *check) {
  const Term *order = attribute_of_kind(check, "iterator_interchange", MLIR_DENSE_ARRAY);
  if (order && !is_permutation(order->numbers, order->number_count))
    REJECT(check, "`iterator_interchange` must list each loop once");
}

static const OpHooks OPS[] = {
    {"transform.named_sequence", .read = op_function, .quirks = QUIRK_WRITTEN_TERMINATOR},
    {"transform.structured.split", .read = read_split},
    {"transform.yield", .check = check_transform_yield},
    {"transform.match.structured", .check = check_match_structured},
    {"transform.structured.tile_using_for", .check = check_loop_count},
    {"transform.structured.interchange", .check = check_interchange},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"AlternativesOpSelectedRegion", 2, read_selected_region},
    {"ApplyRegisteredPassOptions", 2, read_pass_options},
    {"ContinuousTileSizeTypes MultitileSizesTypes", 2, read_size_types},
    {"DynamicIndexList", 2, read_listed},
    {"ForeachMatchSymbols", 2, read_matchers},
    {"PackedOrDynamicIndexList", 3, read_packed_or_listed},
    {"SemiFunctionType", 2, read_semi_function_type},
    {"SequenceOpOperands", 4, read_sequence_operands},
    {"TransformMatchDims", 3, read_positions},
    {0},
};

const DialectHooks TRANSFORM_HOOKS = {"transform", OPS, DIRECTIVES};
