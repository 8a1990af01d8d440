// The `omp` dialect: the loops and clauses of OpenMP.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

// A clause that passes values to the region, as `keyword(@symbol %value -> %argument : type)`. The
// other names are those of its operands and attributes; any of the latter may be NULL.
typedef struct {
  const char *keyword, *values, *symbols, *by_reference;
} RegionClause;

// In the order of the region's arguments.
static const RegionClause REGION_CLAUSES[] = {
    {"has_device_addr", "has_device_addr_vars", NULL, NULL},
    {"host_eval", "host_eval_vars", NULL, NULL},
    {"in_reduction", "in_reduction_vars", "in_reduction_syms", "in_reduction_byref"},
    {"map_entries", "map_vars", NULL, NULL},
    {"private", "private_vars", "private_syms", NULL},
    {"reduction", "reduction_vars", "reduction_syms", "reduction_byref"},
    {"task_reduction", "task_reduction_vars", "task_reduction_syms", "task_reduction_byref"},
    {"use_device_addr", "use_device_addr_vars", NULL, NULL},
    {"use_device_ptr", "use_device_ptr_vars", NULL, NULL},
};

// `[map_idx=1]`, or nothing.
static int64_t read_map_index(Parser *p) {
  if (!take_token(p, '['))
    return -1;
  expect_word(p, "map_idx");
  expect_token(p, '=');
  int64_t index = parse_integer(p);
  expect_token(p, ']');
  return index;
}

static void read_passed_values(Parser *p, const RegionClause *clause, Group group) {
  VEC(int64_t) references = {0};
  VEC(int64_t) maps = {0};
  bool is_mapped = false;
  uint32_t base = p->terms.count;
  do {
    scratch_push(p, &references, clause->by_reference && take_word(p, "byref"));
    if (clause->symbols)
      push_term(p, parse_symbol(p));
    op_operand(p, group);
    expect_token(p, TOKEN_ARROW);
    op_argument(p, NULL);
    is_mapped |= at(p, '[');
    scratch_push(p, &maps, read_map_index(p));
  } while (take_token(p, ','));
  if (clause->symbols)
    op_set_attribute(p, clause->symbols, pop_node(p, MLIR_ARRAY, base));
  if (clause->by_reference)
    op_set_attribute(p, clause->by_reference,
                     mlir_dense_array(p->pool, 1, references.items, references.count));
  if (is_mapped)
    op_set_attribute(p, "private_maps", mlir_dense_array(p->pool, 64, maps.items, maps.count));
}

static void read_region_clause(Parser *p, const RegionClause *clause, Group group) {
  uint32_t mark = op_operand_mark(p);
  uint32_t first_argument = op_argument_mark(p);
  expect_token(p, '(');
  if (take_word(p, "mod")) {
    expect_token(p, ':');
    read_case_of(p, "reduction_mod");
    expect_token(p, ',');
  }
  read_passed_values(p, clause, group);
  expect_token(p, ':');
  op_set_assignment_types(p, op_operands_since(p, mark), first_argument, parse_types(p));
  expect_token(p, ')');
  take_flag(p, "private_barrier", "private_needs_barrier");
}

// `$region`, and then the parts of the clauses that the operation has.
static void read_clauses_and_region(Parser *p, const FormatElement *directive) {
  EACH (clause, REGION_CLAUSES, COUNT_OF(REGION_CLAUSES)) {
    int group = at_word(p, clause->keyword)
                    ? op_info_find(op_info(p), PART_OPERAND, str_of(clause->values))
                    : -1;
    if (group >= 0 && take_token(p, TOKEN_WORD))
      read_region_clause(p, clause, (Group)group);
  }
  format_read(p, &directive->children[0]);
}

static void read_case(Parser *p, const FormatElement *directive) {
  format_read_case(p, &directive->children[0]);
}

static void read_hint(Parser *p, const FormatElement *directive) {
  static const char *const HINTS[] = {"uncontended", "contended", "nonspeculative", "speculative"};
  int64_t bits = 0;
  for (bool more = !take_word(p, "none"); more; more = take_token(p, ',')) {
    size_t bit = 0;
    while (bit < COUNT_OF(HINTS) && !take_word(p, HINTS[bit]))
      bit++;
    if (bit == COUNT_OF(HINTS))
      fail_expected(p, "a synchronization hint");
    bits |= 1 << bit;
  }
  format_set_attribute(p, &directive->children[0], i64_attribute(p, bits));
}

// `$values, type(…), $allocators, type(…)`, written as `%allocator : type -> %value : type, …`.
static void read_allocations(Parser *p, const FormatElement *directive) {
  do {
    read_typed_operand(p, format_group(p, &directive->children[2]));
    expect_token(p, TOKEN_ARROW);
    read_typed_operand(p, format_group(p, &directive->children[0]));
  } while (take_token(p, ','));
}

// `$kind, $modifier`, written as `modifier: kind` or `kind`.
static void read_order(Parser *p, const FormatElement *directive) {
  if (at_one_of(p, "reproducible unconstrained")) {
    format_read_case(p, &directive->children[1]);
    take_token(p, ':');
  }
  format_read_case(p, &directive->children[0]);
}

// MLIR takes any words here, and passes over those that it does not know.
static void read_words(Parser *p, const FormatElement *directive) {
  uint32_t start = token_span(p).start;
  do
    expect_token(p, TOKEN_WORD);
  while (take_token(p, ','));
  format_set_attribute(
      p, &directive->children[0],
      mlir_leaf(p->pool, MLIR_KEYWORD, lexer_text(&p->lexer, span_since(p, start))));
}

// `[0, 1], [2]`
static void read_member_positions(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  do
    push_term(p, parse_attribute(p));
  while (take_token(p, ','));
  format_set_attribute(p, &directive->children[0], pop_node(p, MLIR_ARRAY, base));
}

// `$values, type(…), $alignments`, written as `%a : type -> 8, …`.
static void read_aligned(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  do {
    read_typed_operand(p, format_group(p, &directive->children[0]));
    expect_token(p, TOKEN_ARROW);
    push_term(p, parse_attribute(p));
  } while (take_token(p, ','));
  format_set_attribute(p, &directive->children[2], pop_node(p, MLIR_ARRAY, base));
}

// `$values, type(…), $steps`, written as `%a = %step : type, …`.
static void read_linear(Parser *p, const FormatElement *directive) {
  do {
    // Later releases have modifiers, and a type on either side.
    if (at(p, TOKEN_WORD) || lexer_peek(&p->lexer).kind == ':')
      give_up(p, "this form of `linear` is from a later release");
    Operands value = op_operand(p, format_group(p, &directive->children[0]));
    expect_token(p, '=');
    op_operand(p, format_group(p, &directive->children[2]));
    op_set_type(p, value, read_colon_type(p));
  } while (take_token(p, ','));
}

// `$values, type(…), $functions`, written as `%a -> @copy : type, …`.
static void read_copied(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  do {
    Operands value = op_operand(p, format_group(p, &directive->children[0]));
    expect_token(p, TOKEN_ARROW);
    push_term(p, parse_symbol(p));
    op_set_type(p, value, read_colon_type(p));
  } while (take_token(p, ','));
  format_set_attribute(p, &directive->children[2], pop_node(p, MLIR_ARRAY, base));
}

// `$values, type(…), $kinds`, written as `kind -> %a : type, …`.
static void read_dependences(Parser *p, const FormatElement *directive) {
  uint32_t base = p->terms.count;
  do {
    push_term(p, enum_attribute(p->pool, STR("omp.clause_task_depend"), token_text(p)));
    expect_token(p, TOKEN_WORD);
    expect_token(p, TOKEN_ARROW);
    read_typed_operand(p, format_group(p, &directive->children[0]));
  } while (take_token(p, ','));
  format_set_attribute(p, &directive->children[2], pop_node(p, MLIR_ARRAY, base));
}

// `$modifier, $value, type(…)`, written as `strict, %a : type` or without the word.
static void read_granularity(Parser *p, const FormatElement *directive) {
  if (at(p, TOKEN_WORD)) {
    format_read_case(p, &directive->children[0]);
    expect_token(p, ',');
  }
  read_typed_operand(p, format_group(p, &directive->children[1]));
}

// `$kind, $modifier, $simd, $chunk, type(…)`, written as `kind = %chunk : type, modifier, simd`.
static void read_schedule(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  format_read_case(p, &arguments[0]);
  if (take_token(p, '='))
    read_typed_operand(p, format_group(p, &arguments[3]));
  if (!take_token(p, ','))
    return;
  if (!at_word(p, "simd")) {
    format_read_case(p, &arguments[1]);
    if (!take_token(p, ','))
      return;
  }
  expect_word(p, "simd");
  format_set_attribute(p, &arguments[2], mlir_leaf(p->pool, MLIR_UNIT, STR("")));
}

// `(%generated) <- (%applied)`, where the first list may be left out.
static void read_transformed_loops(Parser *p, const FormatElement *directive) {
  if (at(p, '('))
    op_operands_in(p, format_group(p, &directive->children[0]), '(', ')');
  expect_token(p, '<');
  expect_token(p, '-');
  op_operands_in(p, format_group(p, &directive->children[1]), '(', ')');
}

static void read_canonical_loop(Parser *p) {
  if (at(p, '('))
    read_operand_in_parentheses(p, "cli");
  const Term *type = op_typed_argument(p, NULL);
  expect_word(p, "in");
  expect_word(p, "range");
  op_set_type(p, read_operand_in_parentheses(p, "tripCount"), type);
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_unroll(Parser *p) {
  read_operand_in_parentheses(p, "applyee");
  if (take_token(p, TOKEN_ARROW)) {
    expect_token(p, '(');
    expect_token(p, ')');
  }
  op_attr_dict(p);
}

static void read_loop_nest(Parser *p) {
  uint32_t loops = read_arguments(p, NULL);
  const Term *type = read_colon_type(p);
  for (uint32_t i = 0; i < loops; i++)
    op_set_argument_type(p, i, type);
  expect_token(p, '=');
  read_bounds(p, "loop_lower_bounds", loops);
  expect_word(p, "to");
  read_bounds(p, "loop_upper_bounds", loops);
  take_flag(p, "inclusive", "loop_inclusive");
  expect_word(p, "step");
  read_bounds(p, "loop_steps", loops);
  op_set_type(p, op_operands_since(p, 0), type);
  read_attribute_clause(p, "collapse", "collapse_num_loops");
  if (take_word(p, "tiles"))
    op_set_attribute(p, "tile_sizes", read_integers(p, '(', ')'));
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_target_allocation(Parser *p) {
  read_typed_operand(p, op_group(p, "device"));
  op_set_attribute(p, "in_type", read_next_type(p));
  if (at(p, '('))
    read_typed_operands_in_parentheses(p, op_group(p, "typeparams"));
  if (take_token(p, ','))
    op_set_type(p, op_operands(p, op_group(p, "shape")), mlir_index_type(p->pool));
  op_attr_dict(p);
}

// `{type = private}`, and then what the format has behind that attribute.
static void read_privatizer(Parser *p) {
  const FormatElement *format = op_info(p)->format;
  if (!format || !at(p, '{')) {
    give_up(p, "its kind is not written as `{type = …}`");
    return;
  }
  skip_token(p);
  expect_word(p, "type");
  expect_token(p, '=');
  read_case_of(p, "data_sharing_type");
  expect_token(p, '}');
  for (uint32_t i = 1; i < format->child_count; i++)
    format_read(p, &format->children[i]);
}

static void check_loop_nest(OpCheck *check) {
  expect_arguments(check, 0, types_of(check, operands_named(check, "loop_lower_bounds")));
}

static const OpHooks OPS[] = {
    {"omp.private", .read = read_privatizer},
    {"omp.canonical_loop", .read = read_canonical_loop},
    {"omp.loop_nest", .read = read_loop_nest, .check = check_loop_nest},
    {"omp.target_allocmem", .read = read_target_allocation},
    {"omp.unroll_heuristic", .read = read_unroll},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"InReductionPrivateReductionRegion InReductionPrivateRegion PrivateReductionRegion "
     "PrivateRegion TargetOpRegion TaskReductionRegion UseDeviceAddrUseDevicePtrRegion",
     1, read_clauses_and_region},
    {"AlignedClause", 3, read_aligned},
    {"AllocateAndAllocator", 4, read_allocations},
    {"CaptureType MapClause", 1, read_words},
    {"ClauseAttr", 1, read_case},
    {"Copyprivate", 3, read_copied},
    {"DependVarList", 3, read_dependences},
    {"GrainsizeClause NumTasksClause", 3, read_granularity},
    {"LinearClause", 3, read_linear},
    {"LoopTransformClis", 2, read_transformed_loops},
    {"MembersIndex", 1, read_member_positions},
    {"OrderClause", 2, read_order},
    {"ScheduleClause", 5, read_schedule},
    {"SynchronizationHint", 1, read_hint},
    {0},
};

const DialectHooks OMP_HOOKS = {"omp", OPS, DIRECTIVES};
