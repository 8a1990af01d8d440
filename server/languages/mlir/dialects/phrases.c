#include "languages/mlir/dialects/phrases.h"

bool at_one_of(const Parser *p, const char *words) {
  while (at(p, TOKEN_WORD) && *words) {
    Str word = {words, strcspn(words, " ")};
    if (str_equal(word, token_text(p)))
      return true;
    words += word.size + (words[word.size] == ' ');
  }
  return false;
}

bool take_keyword(Parser *p, const char *words, const char *attribute) {
  if (!at_one_of(p, words))
    return false;
  op_set_attribute(p, attribute, mlir_leaf(p->pool, MLIR_KEYWORD, token_text(p)));
  skip_token(p);
  return true;
}

bool take_flag(Parser *p, const char *word, const char *attribute) {
  bool found = take_word(p, word);
  if (found)
    op_set_unit(p, attribute);
  return found;
}

const Term *read_bare_case(Parser *p, const AttrInfo *attribute) {
  Str word = token_content(p);
  if (attribute && attribute->enumeration && !p->failed &&
      !enum_case_named(attribute->enumeration, word))
    fail_expected(p, arena_format(p->scratch, "a case of `%.*s`", STR_ARG(attribute->name)));
  if (!take_token(p, TOKEN_STRING))
    expect_token(p, TOKEN_WORD);
  return mlir_leaf(p->pool, MLIR_KEYWORD, word);
}

const AttrInfo *declared_attribute(const Parser *p, Str name) {
  int index = op_info_find(op_info(p), PART_ATTRIBUTE, name);
  return index < 0 ? NULL : &op_info(p)->attributes[index];
}

Operands read_operand(Parser *p, const char *group) {
  return op_operand(p, op_group(p, group));
}

Operands read_next_operand(Parser *p, const char *group) {
  expect_token(p, ',');
  return read_operand(p, group);
}

void read_indices(Parser *p) {
  op_operands_in(p, op_group(p, "indices"), '[', ']');
}

const Term *read_typed_operand(Parser *p, Group group) {
  Operands operand = op_operand(p, group);
  const Term *type = read_colon_type(p);
  op_set_type(p, operand, type);
  return type;
}

Operands read_typed_operands_in_parentheses(Parser *p, Group group) {
  expect_token(p, '(');
  Operands operands = op_typed_operands(p, group);
  expect_token(p, ')');
  return operands;
}

const Term *read_index_list(Parser *p, Group group, unsigned open, unsigned close,
                            const Term **scalable, const Term **types) {
  VEC(int64_t) values = {0};
  VEC(int64_t) marks = {0};
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, open, close); more; more = list_next(p, close)) {
    bool is_scalable = scalable && take_token(p, '[');
    bool is_value = at(p, TOKEN_VALUE);
    if (is_value)
      op_operand(p, group);
    else if (!at(p, TOKEN_INTEGER) && !at(p, '-'))
      fail_expected(p, "a value or an integer");
    scratch_push(p, &values, is_value ? MLIR_DYNAMIC : parse_integer(p));
    if (is_value && types && expect_token(p, ':'))
      push_term(p, parse_type(p));
    if (is_scalable)
      expect_token(p, ']');
    if (scalable)
      scratch_push(p, &marks, is_scalable);
  }
  if (types)
    *types = pop_node(p, TERM_LIST, base);
  if (scalable)
    *scalable = mlir_dense_array(p->pool, 1, marks.items, marks.count);
  return mlir_dense_array(p->pool, 64, values.items, values.count);
}

void expect_amount(Parser *p, uint32_t start, uint32_t count, uint32_t wanted, const char *noun) {
  if (count != wanted)
    fail_at(p, span_since(p, start), "expected %u %s%s, found %u", wanted, noun,
            wanted == 1 ? "" : "s", count);
}

const Term *read_colon_type(Parser *p) {
  expect_token(p, ':');
  return parse_type(p);
}

const Term *read_next_type(Parser *p) {
  expect_token(p, ',');
  return parse_type(p);
}

const Term *read_arrow_types(Parser *p) {
  return take_token(p, TOKEN_ARROW) ? parse_result_types(p) : term_list(p->pool, NULL, 0);
}

void read_operation_type(Parser *p, Operands operands) {
  expect_token(p, ':');
  const Term *type = parse_function_type(p);
  op_set_types(p, operands, mlir_inputs(type));
  op_set_results(p, ALL_GROUPS, mlir_outputs(type));
}

const Term *wrapped_type(Parser *p, const char *name, const Term *parameter) {
  return term_make(p->pool, &(Term){.kind = MLIR_DIALECT_TYPE,
                                    .text = str_of(name),
                                    .children = &parameter,
                                    .child_count = 1});
}

static const Term *type_parameter(TermPool *pool, const Term *const *type) {
  (void)pool;
  const Term *parameter = term_is(*type, MLIR_DIALECT_TYPE) ? term_child(*type, 0) : NULL;
  return mlir_is_type(parameter) ? parameter : NULL;
}

const Term *unwrapped_type(Parser *p, const Term *type) {
  return derive_with(p, type_parameter, &type, 1);
}

const Term *i64_attribute(Parser *p, int64_t value) {
  return mlir_integer_attribute(p->pool, value, mlir_integer_type(p->pool, 64, MLIR_SIGNLESS));
}

const Term *dense_integers(Parser *p, int width, const int64_t *values, uint32_t count) {
  const Term *type = mlir_shaped_type(p->pool, MLIR_TENSOR, (int64_t[]){count}, 1,
                                      mlir_integer_type(p->pool, width, MLIR_SIGNLESS));
  return term_make(p->pool, &(Term){.kind = MLIR_DENSE,
                                    .numbers = values,
                                    .number_count = count,
                                    .children = &type,
                                    .child_count = 1});
}

const Term *read_string(Parser *p) {
  Str text = token_content(p);
  return expect_token(p, TOKEN_STRING) ? mlir_leaf(p->pool, MLIR_STRING, text) : NULL;
}

// In a trait, the kind of an iterator may be a string. `name` is that of the attribute for it.
static const Term *iterator_attribute(TermPool *pool, const Term *iterator, Str name) {
  if (!term_is(iterator, MLIR_STRING))
    return iterator;
  const Term *text = mlir_leaf(pool, MLIR_TEXT, iterator->text);
  return term_make(
      pool,
      &(Term){.kind = MLIR_DIALECT_ATTRIBUTE, .text = name, .children = &text, .child_count = 1});
}

// [the iterators, the name of their attribute]
static const Term *iterator_array(TermPool *pool, const Term *const *parts) {
  if (!term_is(parts[0], MLIR_ARRAY))
    return parts[0];
  VEC(const Term *) iterators = {0};
  EACH (iterator, parts[0]->children, parts[0]->child_count)
    vec_push(&iterators, iterator_attribute(pool, *iterator, parts[1]->text));
  const Term *array = mlir_node(pool, MLIR_ARRAY, iterators.items, iterators.count);
  vec_free(&iterators);
  return array;
}

// [dictionary, key]
static const Term *entry_value(TermPool *pool, const Term *const *parts) {
  (void)pool;
  return term_child(mlir_entry(parts[0], parts[1]->text), 0);
}

static void set_trait_entry(Parser *p, Str key, const Term *value) {
  if (str_is(key, "iterator_types")) {
    bool of_vector = str_is(op_info(p)->dialect->name, "vector");
    Str name = of_vector ? STR("vector.iterator_type") : STR("linalg.iterator_type");
    value = derive_with(p, iterator_array,
                        (const Term *[]){value, mlir_leaf(p->pool, MLIR_TEXT, name)}, 2);
  }
  op_set_attribute(p, arena_string(p->scratch, key), value);
}

void read_trait(Parser *p, const char *const *keys, uint32_t key_count) {
  uint32_t start = token_span(p).start;
  const Term *trait = at(p, TOKEN_HASH) ? parse_attribute(p) : parse_dictionary(p);
  bool is_written = term_is(trait, MLIR_DICTIONARY);
  for (uint32_t i = 0; is_written && i < trait->child_count; i++)
    if (trait->children[i])
      set_trait_entry(p, trait->children[i]->text, term_child(trait->children[i], 0));
  EACH (key, keys, key_count) {
    const Term *parts[] = {trait, mlir_leaf(p->pool, MLIR_TEXT, str_of(*key))};
    if (!is_written)
      set_trait_entry(p, str_of(*key), derive_with(p, entry_value, parts, 2));
    else if (key == keys && !mlir_entry(trait, str_of(*key)))
      fail_at(p, span_since(p, start), "`%s` is missing from these attributes", *key);
  }
}

void read_type_and_initial_value(Parser *p, const FormatElement *arguments, uint32_t count) {
  (void)count;
  format_set_attribute(p, &arguments[0], parse_type(p));
  if (take_token(p, '='))
    format_set_attribute(p, &arguments[1], parse_attribute(p));
}

uint32_t read_arguments(Parser *p, const Term *type) {
  uint32_t count = 0;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'), count++)
    op_argument(p, type);
  return count;
}

uint32_t read_typed_arguments(Parser *p) {
  uint32_t count = 0;
  const Term *attributes = NULL;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'), count++)
    op_typed_argument(p, &attributes);
  return count;
}

void read_carried_values(Parser *p, Group group) {
  uint32_t first = 0;
  Operands initial = op_assignments(p, group, &first);
  if (initial.count && !at(p, TOKEN_ARROW))
    expect_token(p, TOKEN_ARROW);
  const Term *types = read_arrow_types(p);
  op_set_assignment_types(p, initial, first, types);
  op_set_results(p, ALL_GROUPS, types);
}

void read_branches(Parser *p) {
  op_region_body(p, 0);
  if (take_word(p, "else"))
    op_region_body(p, 1);
  op_attr_dict(p);
}

void read_while_loop(Parser *p) {
  uint32_t first = 0;
  Operands initial = at(p, '(') ? op_assignments(p, 0, &first) : (Operands){0};
  expect_token(p, ':');
  const Term *type = parse_function_type(p);
  op_set_assignment_types(p, initial, first, mlir_inputs(type));
  op_set_results(p, ALL_GROUPS, mlir_outputs(type));
  op_region_body(p, 0);
  expect_word(p, "do");
  op_region_body(p, 1);
  op_attr_dict_with_keyword(p);
}

void read_region_with_results(Parser *p) {
  op_set_results(p, ALL_GROUPS, read_arrow_types(p));
  op_region_body(p, 0);
  op_attr_dict(p);
}

void read_case_regions(Parser *p, const FormatElement *arguments, uint32_t count) {
  (void)count;
  VEC(int64_t) values = {0};
  while (take_word(p, "case")) {
    scratch_push(p, &values, parse_integer(p));
    op_region_body(p, format_group(p, &arguments[1]));
  }
  format_set_attribute(p, &arguments[0], mlir_dense_array(p->pool, 64, values.items, values.count));
}

uint32_t read_switch_case(Parser *p, Group group) {
  parse_integer(p);
  expect_token(p, ':');
  return op_successor_with_operands(p, group).count;
}

void set_switch_cases(Parser *p, const FormatElement *flag, const FormatElement *values,
                      const int64_t *sizes, uint32_t count) {
  if (p->failed)
    return;
  op_set_attribute(p, "case_operand_segments", mlir_dense_array(p->pool, 32, sizes, count));
  const Term *element = term_child(format_referenced(p, flag), 0);
  const Term *type = mlir_shaped_type(p->pool, MLIR_VECTOR, (int64_t[]){count}, 1, element);
  if (count)
    format_set_attribute(p, values, mlir_node(p->pool, MLIR_DENSE, &type, 1));
}

void read_default_and_cases(Parser *p, const FormatElement *arguments, uint32_t count) {
  (void)count;
  VEC(int64_t) sizes = {0};
  expect_word(p, "default");
  expect_token(p, ':');
  op_successor_with_operands(p, format_group(p, &arguments[2]));
  while (take_token(p, ','))
    scratch_push(p, &sizes, read_switch_case(p, format_group(p, &arguments[6])));
  set_switch_cases(p, &arguments[0], &arguments[4], sizes.items, sizes.count);
}
