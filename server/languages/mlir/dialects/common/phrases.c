#include "languages/mlir/dialects/common/phrases.h"

bool at_one_of(const Parser *p, const char *words) {
  return at(p, TOKEN_WORD) && is_among(token_text(p), words);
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
  const EnumInfo *cases = attribute ? attribute->enumeration : NULL;
  Str word = token_content(p);
  bool has_flags = cases && cases->separator && at(p, TOKEN_STRING);
  if (cases && !has_flags && !p->failed && !enum_case_named(cases, word))
    fail_expected(p, arena_format(p->scratch, "a case of `%.*s`", STR_ARG(attribute->name)));
  if (!take_token(p, TOKEN_STRING))
    expect_token(p, TOKEN_WORD);
  return mlir_leaf(p->pool, MLIR_KEYWORD, word);
}

void read_case_of(Parser *p, const char *attribute) {
  op_set_attribute(p, attribute, read_bare_case(p, declared_attribute(p, str_of(attribute))));
}

void format_read_case(Parser *p, const FormatElement *argument) {
  if (argument->kind == FORMAT_VARIABLE && argument->part.kind == PART_ATTRIBUTE)
    format_set_attribute(p, argument,
                         read_bare_case(p, &op_info(p)->attributes[argument->part.index]));
  else
    give_up(p, "a directive has an argument of another kind than its reader takes");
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

Operands read_operand_in_parentheses(Parser *p, const char *group) {
  expect_token(p, '(');
  Operands operand = read_operand(p, group);
  expect_token(p, ')');
  return operand;
}

void read_bounds(Parser *p, const char *group, uint32_t loops) {
  uint32_t start = token_span(p).start;
  expect_amount(p, start, op_operands_in(p, op_group(p, group), '(', ')').count, loops, "value");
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

void read_dynamic_index_list(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  const FormatElement *marks = NULL;
  const FormatElement *types = NULL;
  const char *brackets = "[]";
  EACH (argument, arguments + 2, directive->child_count - 2) {
    if (argument->kind == FORMAT_VARIABLE)
      marks = argument;
    else if (argument->kind == FORMAT_TYPE)
      types = argument;
    else if (str_ends_with(argument->text, "::Paren"))
      brackets = "()";
    else if (!str_ends_with(argument->text, "::Square") && !str_is(argument->text, "{}"))
      give_up(p, "the list has brackets of an unknown kind");
  }
  const Term *scalable = NULL;
  const Term *list = NULL;
  format_set_attribute(p, &arguments[1],
                       read_index_list(p, format_group(p, &arguments[0]), brackets[0], brackets[1],
                                       &scalable, types ? &list : NULL));
  if (marks)
    format_set_attribute(p, marks, scalable);
  if (types)
    format_set_types(p, types, list);
}

void expect_amount(Parser *p, uint32_t start, uint32_t count, uint32_t wanted, const char *noun) {
  if (count != wanted)
    fail_at(p, span_since(p, start), "expected %u %s%s, found %u", wanted, noun,
            wanted == 1 ? "" : "s", count);
}

bool gives_result(Parser *p, const Term *output) {
  if (mlir_is_known(output))
    return output->kind == MLIR_TENSOR;
  if (!op_named_results(p))
    op_mark_inexact(p, "an alias hides whether it has results");
  return op_named_results(p) > 0;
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

const Term *bool_attribute(Parser *p, bool value) {
  return mlir_integer_attribute(p->pool, value, mlir_integer_type(p->pool, 1, MLIR_SIGNLESS));
}

const Term *enum_attribute(TermPool *pool, Str name, Str word) {
  const Term *text = mlir_leaf(pool, MLIR_TEXT, word);
  return term_make(
      pool,
      &(Term){.kind = MLIR_DIALECT_ATTRIBUTE, .text = name, .children = &text, .child_count = 1});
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

const Term *read_integers(Parser *p, unsigned open, unsigned close) {
  VEC(int64_t) values = {0};
  for (bool more = list_open(p, open, close); more; more = list_next(p, close))
    scratch_push(p, &values, parse_integer(p));
  return mlir_dense_array(p->pool, 64, values.items, values.count);
}

const Term *read_dimensions(Parser *p) {
  VEC(int64_t) sizes = {0};
  while (!p->failed) {
    if (at(p, TOKEN_INTEGER) && str_starts_with(token_text(p), "0x"))
      give_up(p, "a size of 0 looks like a hexadecimal number");
    scratch_push(p, &sizes, take_token(p, '?') ? MLIR_DYNAMIC : parse_integer(p));
    if (!at(p, TOKEN_WORD) || token_text(p).data[0] != 'x')
      break;
    lexer_skip_to(&p->lexer, token_span(p).start + 1);
  }
  return mlir_dense_array(p->pool, 64, sizes.items, sizes.count);
}

void read_attribute_clause(Parser *p, const char *word, const char *attribute) {
  if (!take_word(p, word))
    return;
  expect_token(p, '(');
  op_set_attribute(p, attribute, parse_attribute(p));
  expect_token(p, ')');
}

bool open_braces(Parser *p) {
  if (at_dictionary(p) && take_token(p, TOKEN_REGION))
    return false;
  // Line breaks may have made the grammar see statements in them.
  if (at(p, TOKEN_REGION))
    give_up(p, "its braces look like a region");
  return list_open(p, '{', '}');
}

Str read_key(Parser *p) {
  Str key = token_content(p);
  if (!take_token(p, TOKEN_WORD) && !take_token(p, TOKEN_STRING))
    fail_expected(p, "a name");
  return key;
}

// [the iterators, the name of their attribute]. In a trait, an iterator may be a string.
static const Term *iterator_array(TermPool *pool, const Term *const *parts) {
  if (!term_is(parts[0], MLIR_ARRAY))
    return parts[0];
  VEC(const Term *) iterators = {0};
  EACH (iterator, parts[0]->children, parts[0]->child_count)
    vec_push(&iterators, term_is(*iterator, MLIR_STRING)
                             ? enum_attribute(pool, parts[1]->text, (*iterator)->text)
                             : *iterator);
  const Term *array = mlir_node(pool, MLIR_ARRAY, iterators.items, iterators.count);
  vec_free(&iterators);
  return array;
}

// [dictionary, key]. A key that is missing gives an MLIR_KEYWORD, which check_iterators reports.
static const Term *entry_value(TermPool *pool, const Term *const *parts) {
  const Term *entry = mlir_entry(parts[0], parts[1]->text);
  if (!entry && term_is(parts[0], MLIR_DICTIONARY) && term_is_certain(parts[0]))
    return mlir_leaf(pool, MLIR_KEYWORD, parts[1]->text);
  return term_child(entry, 0);
}

static void set_trait_entry(Parser *p, Str key, const Term *value) {
  if (str_is(key, "iterator_types")) {
    Str name = str_of(arena_format(p->scratch, "%s.iterator_type", op_info(p)->dialect->name.data));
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

void expect_required_attributes(Parser *p) {
  if (p->failed)
    return;
  const OpInfo *info = op_info(p);
  EACH (attribute, info->attributes, info->attribute_count)
    if (!attribute->optional && !op_has_attribute(p, attribute->name.data))
      report_at(p, DIAG_ATTRIBUTE, op_name_span(p), "%s needs the attribute `%s`", info->name.data,
                attribute->name.data);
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

void read_default_and_cases(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  VEC(int64_t) sizes = {0};
  expect_word(p, "default");
  expect_token(p, ':');
  op_successor_with_operands(p, format_group(p, &arguments[2]));
  while (take_token(p, ','))
    scratch_push(p, &sizes, read_switch_case(p, format_group(p, &arguments[6])));
  set_switch_cases(p, &arguments[0], &arguments[4], sizes.items, sizes.count);
}
