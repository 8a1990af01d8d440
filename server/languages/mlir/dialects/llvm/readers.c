// The syntax of the `llvm` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/llvm/readers.h"

static const char LINKAGES[] = "private internal available_externally linkonce weak common "
                               "appending extern_weak linkonce_odr weak_odr external";

// There are some fifty, and every release adds more.
static bool take_convention(Parser *p) {
  Str word = token_text(p);
  if (!at(p, TOKEN_WORD) || !(str_ends_with(word, "cc") || str_starts_with(word, "cc_")))
    return false;
  Str meant = misspelt_word(word, "fastcc coldcc tailcc swiftcc");
  if (meant.size)
    fail_expected(p, arena_format(p->scratch, "`%.*s`", STR_ARG(meant)));
  op_set_attribute(p, "CConv", read_bare_case(p, NULL));
  return true;
}

static void read_linkage(Parser *p) {
  if (!take_keyword(p, LINKAGES, "linkage"))
    op_set_attribute(p, "linkage", mlir_leaf(p->pool, MLIR_KEYWORD, STR("external")));
}

static bool take_thread_local(Parser *p) {
  if (!take_flag(p, "thread_local", "thread_local_"))
    return false;
  // Later releases name the model.
  if (at(p, '('))
    skip_brackets(p);
  return true;
}

// The words before the name of a symbol, whose order has changed between releases.
static void read_symbol_head(Parser *p, bool is_function) {
  read_linkage(p);
  while (take_keyword(p, "hidden protected", "visibility_") ||
         take_keyword(p, "unnamed_addr local_unnamed_addr", "unnamed_addr") ||
         (is_function ? take_convention(p)
                      : take_thread_local(p) || take_flag(p, "constant", "constant"))) {
  }
  op_symbol_name(p);
}

static const Term *llvm_function_type(TermPool *pool, const Term *signature, int64_t variadic) {
  const Term *lists[] = {mlir_inputs(signature), mlir_outputs(signature)};
  if (mlir_is_dialect_type(term_child(lists[1], 0), "llvm.void"))
    lists[1] = term_list(pool, NULL, 0);
  return term_make(pool, &(Term){.kind = MLIR_DIALECT_TYPE,
                                 .text = STR("llvm.func"),
                                 .numbers = &variadic,
                                 .number_count = 1,
                                 .children = lists,
                                 .child_count = 2});
}

void llvm_dialect_read_function(Parser *p) {
  read_symbol_head(p, true);
  uint32_t start = token_span(p).start;
  bool variadic = false;
  const Term *signature = op_signature(p, &variadic);
  if (term_child(mlir_outputs(signature), 1))
    fail_at(p, span_since(p, start), "an LLVM function has at most one result");
  op_set_attribute(p, "function_type", llvm_function_type(p->pool, signature, variadic));
  if (take_word(p, "vscale_range")) {
    expect_token(p, '(');
    parse_integer(p);
    expect_token(p, ',');
    parse_integer(p);
    expect_token(p, ')');
    op_set_attribute(p, "vscale_range", NULL);
  }
  read_attribute_clause(p, "comdat", "comdat");
  op_attr_dict_with_keyword(p);
  if (at_region(p))
    op_region_body(p, 0);
}

static const Term *string_type(TermPool *pool, const Term *const *string) {
  if (!term_is(*string, MLIR_STRING) || !term_is_certain(*string))
    return NULL;
  const Term *byte = mlir_integer_type(pool, 8, MLIR_SIGNLESS);
  return term_make(pool, &(Term){.kind = MLIR_DIALECT_TYPE,
                                 .text = STR("llvm.array"),
                                 .numbers = (int64_t[]){(int64_t)(*string)->text.size},
                                 .number_count = 1,
                                 .children = &byte,
                                 .child_count = 1});
}

void llvm_dialect_read_global(Parser *p) {
  read_symbol_head(p, false);
  const Term *value = NULL;
  if (list_open(p, '(', ')')) {
    value = parse_attribute(p);
    op_set_attribute(p, "value", value);
    expect_token(p, ')');
  }
  read_attribute_clause(p, "comdat", "comdat");
  op_attr_dict(p);
  if (!at(p, ':') && (term_is(value, MLIR_STRING) || is_unresolved(value))) {
    op_set_attribute(p, "global_type", derive_with(p, string_type, &value, 1));
    return;
  }
  op_set_attribute(p, "global_type", read_colon_type(p));
  if (at_region(p))
    op_region_body(p, 0);
}

void llvm_dialect_read_alias(Parser *p) {
  read_symbol_head(p, false);
  op_attr_dict(p);
  op_set_attribute(p, "alias_type", read_colon_type(p));
  op_region_body(p, 0);
}

void llvm_dialect_read_alloca(Parser *p) {
  take_flag(p, "inalloca", "inalloca");
  Operands size = op_operand(p, 0);
  expect_word(p, "x");
  op_set_attribute(p, "elem_type", parse_type(p));
  op_attr_dict(p);
  read_operation_type(p, size);
}

void llvm_dialect_read_comparison(Parser *p) {
  op_declared_attribute(p, "predicate");
  read_operand(p, "lhs");
  read_next_operand(p, "rhs");
  op_attr_dict(p);
  op_set_type(p, op_operands_since(p, 0), read_colon_type(p));
}

// `["tag"(%a : i32), …]`, or nothing.
static void read_bundles(Parser *p) {
  VEC(int64_t) sizes = {0};
  uint32_t base = p->terms.count;
  for (bool more = at(p, '[') && list_open(p, '[', ']'); more; more = list_next(p, ']')) {
    push_term(p, read_string(p));
    scratch_push(p, &sizes,
                 read_typed_operands_in_parentheses(p, op_group(p, "op_bundle_operands")).count);
  }
  if (sizes.count)
    op_set_attribute(p, "op_bundle_tags", pop_node(p, MLIR_ARRAY, base));
  op_set_attribute(p, "op_bundle_sizes", mlir_dense_array(p->pool, 32, sizes.items, sizes.count));
}

// `@callee` or `%pointer`. Returns the latter.
static Operands read_callee(Parser *p) {
  if (at(p, TOKEN_VALUE))
    return op_operand(p, 0);
  if (!at(p, TOKEN_SYMBOL) && !at(p, TOKEN_HASH))
    fail_expected(p, "a symbol or a value");
  op_set_attribute(p, "callee", parse_attribute(p));
  return (Operands){0};
}

static void read_call_end(Parser *p, Operands pointer, Operands arguments) {
  read_attribute_clause(p, "vararg", "var_callee_type");
  read_bundles(p);
  op_attr_dict(p);
  expect_token(p, ':');
  if (pointer.count) {
    op_set_type(p, pointer, parse_type(p));
    expect_token(p, ',');
  }
  const Term *signature = op_signature(p, NULL);
  op_set_types(p, arguments, mlir_inputs(signature));
  op_set_results(p, ALL_GROUPS, mlir_outputs(signature));
}

void llvm_dialect_read_call(Parser *p) {
  take_convention(p);
  take_keyword(p, "none tail musttail notail", "TailCallKind");
  Operands pointer = read_callee(p);
  read_call_end(p, pointer, op_operands_in(p, 0, '(', ')'));
}

void llvm_dialect_read_intrinsic_call(Parser *p) {
  op_declared_attribute(p, "intrin");
  read_call_end(p, (Operands){0}, op_operands_in(p, 0, '(', ')'));
}

void llvm_dialect_read_invoke(Parser *p) {
  take_convention(p);
  Operands pointer = read_callee(p);
  Operands arguments = op_operands_in(p, 0, '(', ')');
  expect_word(p, "to");
  op_successor_with_operands(p, op_group(p, "normalDestOperands"));
  expect_word(p, "unwind");
  op_successor_with_operands(p, op_group(p, "unwindDestOperands"));
  read_call_end(p, pointer, arguments);
}

void llvm_dialect_read_landing_pad(Parser *p) {
  take_flag(p, "cleanup", "cleanup");
  while (take_token(p, '(')) {
    if (!take_word(p, "catch") && !take_word(p, "filter"))
      fail_expected(p, "`catch` or `filter`");
    read_typed_operand(p, 0);
    expect_token(p, ')');
  }
  op_attr_dict(p);
  op_set_result(p, 0, read_colon_type(p));
}

// [container, position]
static const Term *member_type(TermPool *pool, const Term *const *parts) {
  (void)pool;
  const Term *type = parts[0];
  if (!term_is(parts[1], MLIR_DENSE_ARRAY))
    return NULL;
  EACH (index, parts[1]->numbers, parts[1]->number_count) {
    if (mlir_is_dialect_type(type, "llvm.array"))
      type = term_child(type, 0);
    else if (mlir_is_dialect_type(type, "llvm.struct") && *index >= 0 && *index <= INT32_MAX)
      type = term_child(term_child(type, 1), (uint32_t)*index);
    else
      return NULL;
  }
  return type;
}

void llvm_dialect_imply_member_type(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  const Term *parts[] = {term_child(format_referenced(p, &arguments[1]), 0),
                         format_referenced(p, &arguments[2])};
  const Term *type = derive_with(p, member_type, parts, 2);
  if (arguments[0].kind == FORMAT_TYPE && arguments[0].children->part.kind == PART_RESULT)
    op_imply_result(p, type);
  else
    format_set_type(p, &arguments[0], type);
}

// [vector, mask]
static const Term *shuffled_type(TermPool *pool, const Term *const *parts) {
  if (!term_is(parts[0], MLIR_VECTOR) || mlir_rank(parts[0]) != 1 ||
      !term_is(parts[1], MLIR_DENSE_ARRAY))
    return NULL;
  int64_t size = parts[1]->number_count;
  Term vector = *parts[0];
  vector.numbers = &size;
  return term_make(pool, &vector);
}

void llvm_dialect_imply_shuffled_type(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  const Term *parts[] = {term_child(format_referenced(p, &arguments[0]), 0),
                         format_referenced(p, &arguments[2])};
  op_imply_result(p, derive_with(p, shuffled_type, parts, 2));
}

void llvm_dialect_read_element_indices(Parser *p, const FormatElement *directive) {
  VEC(int64_t) constants = {0};
  do {
    bool is_value = at(p, TOKEN_VALUE);
    if (is_value)
      op_operand(p, format_group(p, &directive->children[0]));
    else if (!at(p, TOKEN_INTEGER) && !at(p, '-'))
      fail_expected(p, "a value or an integer");
    scratch_push(p, &constants, is_value ? INT32_MIN : parse_integer(p));
  } while (take_token(p, ','));
  format_set_attribute(p, &directive->children[1],
                       mlir_dense_array(p->pool, 32, constants.items, constants.count));
}

void llvm_dialect_read_switch_cases(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  VEC(int64_t) sizes = {0};
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    scratch_push(p, &sizes, read_switch_case(p, format_group(p, &arguments[3])));
  set_switch_cases(p, &arguments[0], &arguments[1], sizes.items, sizes.count);
}

void llvm_dialect_read_indirect_targets(Parser *p, const FormatElement *directive) {
  VEC(int64_t) sizes = {0};
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    scratch_push(p, &sizes,
                 op_successor_with_operands(p, format_group(p, &directive->children[2])).count);
  op_set_attribute(p, "indbr_operand_segments",
                   mlir_dense_array(p->pool, 32, sizes.items, sizes.count));
}

void llvm_dialect_read_bundles_directive(Parser *p, const FormatElement *directive) {
  (void)directive;
  read_bundles(p);
}

void llvm_dialect_read_linkage_directive(Parser *p, const FormatElement *directive) {
  (void)directive;
  read_linkage(p);
}

void llvm_dialect_read_compare_exchange(Parser *p) {
  const Term *members[] = {read_stated(p, "val"), mlir_integer_type(p->pool, 1, MLIR_SIGNLESS)};
  const Term *parts[] = {mlir_leaf(p->pool, MLIR_ABSENT, STR("")), term_list(p->pool, members, 2)};
  op_imply_result(p, term_make(p->pool, &(Term){.kind = MLIR_DIALECT_TYPE,
                                                .text = STR("llvm.struct"),
                                                .numbers = (int64_t[]){false, false},
                                                .number_count = 2,
                                                .children = parts,
                                                .child_count = 2}));
}
