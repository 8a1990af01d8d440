// The builtin attributes, other than numbers and affine maps.

#include "languages/mlir/terms/constants.h"

// Longer strings are data, and only their start is kept.
enum { LONGEST_KEPT_STRING = 4096 };

static bool at_attribute_keyword(const Parser *p) {
  static const char *const KEYWORDS[] = {"true",           "false",   "unit",     "dense",
                                         "dense_resource", "sparse",  "array",    "affine_map",
                                         "affine_set",     "strided", "distinct", "loc"};
  EACH (keyword, KEYWORDS, sizeof KEYWORDS / sizeof *KEYWORDS)
    if (at_word(p, *keyword))
      return true;
  return false;
}

bool at_dictionary(const Parser *p) {
  if (at(p, '{'))
    return lexer_char(&p->lexer, token_span(p).end) != '-';
  return at(p, TOKEN_REGION) && p->lexer.next_body[-1].empty && p->lexer.next_body[-1].closed;
}

bool at_attribute(const Parser *p) {
  return at(p, TOKEN_INTEGER) || at(p, TOKEN_FLOAT) || at(p, '-') || at(p, TOKEN_STRING) ||
         at(p, '[') || at(p, TOKEN_SYMBOL) || at(p, TOKEN_HASH) || at_dictionary(p) ||
         at_attribute_keyword(p) || at_type(p);
}

static const Term *parse_string(Parser *p, const Term *type, size_t longest_kept) {
  uint32_t base = p->terms.count;
  Term node = {.kind = MLIR_STRING, .text = token_content(p)};
  if (node.text.size > longest_kept) {
    node.text.size = longest_kept;
    node.flags = TERM_INCOMPLETE;
  }
  skip_token(p);
  if (!type && take_token(p, ':'))
    push_term(p, parse_type(p));
  return pop_term(p, node, base, p->numbers.count);
}

// `key` or `key = value`, as an MLIR_ENTRY. `value` is where the value is, or else the key.
static const Term *parse_entry(Parser *p, Span *value) {
  Str key = token_content(p);
  *value = token_span(p);
  if (!key.size || (!take_token(p, TOKEN_WORD) && !take_token(p, TOKEN_STRING)))
    fail_expected(p, "the name of an attribute");
  if (!take_token(p, '='))
    return p->failed ? NULL : mlir_make_entry(p->pool, key, mlir_leaf(p->pool, MLIR_UNIT, STR("")));
  uint32_t start = token_span(p).start;
  bool names_symbol = at(p, TOKEN_STRING) && str_is(key, "sym_name");
  const Term *attribute = names_symbol ? parse_string(p, NULL, SIZE_MAX) : parse_attribute(p);
  *value = span_since(p, start);
  return p->failed ? NULL : mlir_make_entry(p->pool, key, attribute);
}

// `keys` is filled only for a dictionary that is too long to search.
static bool repeats_key(const Parser *p, uint32_t base, Map *keys) {
  enum { MOST_SEARCHED = 16 };
  const Term *const *entries = p->terms.items + base;
  uint32_t last = p->terms.count - base - 1;
  if (!entries[last])
    return false;
  for (uint32_t i = 0; i < last && i < MOST_SEARCHED; i++)
    if (entries[i] && str_equal(entries[i]->text, entries[last]->text))
      return true;
  return last >= MOST_SEARCHED && map_insert(keys, name_in(0, entries[last]->text))->number++;
}

// The order of the keys means nothing, so only dictionaries with the same order compare.
static const Term *pop_dictionary(Parser *p, uint32_t base) {
  uint32_t numbers = p->numbers.count;
  uint64_t order = 0;
  for (uint32_t i = base; i < p->terms.count; i++)
    order = hash_combine(order, p->terms.items[i] ? hash_str(p->terms.items[i]->text) : 0);
  Term node = {.kind = MLIR_DICTIONARY};
  if (p->terms.count - base > 1) {
    push_number(p, (int64_t)order);
    node.flags = TERM_SPELLING;
  }
  return pop_term(p, node, base, numbers);
}

const Term *parse_dictionary(Parser *p) {
  uint32_t base = p->terms.count;
  if (at_dictionary(p) && take_token(p, TOKEN_REGION))
    return pop_node(p, MLIR_DICTIONARY, base);
  Map keys = {0};
  for (bool more = list_open(p, '{', '}'); more; more = list_next(p, '}')) {
    Span key = token_span(p);
    Span value;
    push_term(p, parse_entry(p, &value));
    if (repeats_key(p, base, &keys))
      report_at(p, DIAG_SYNTAX, key, "`%s` is given twice", show_text(p, key));
    if (!p->depth)
      scratch_push(p, &p->value_spans, value);
  }
  map_free(&keys);
  return pop_dictionary(p, base);
}

static bool at_nested_symbol(const Parser *p) {
  if (!at(p, ':'))
    return false;
  Lexer ahead = p->lexer;
  lexer_next(&ahead);
  return ahead.token.kind == ':';
}

static Str parse_symbol_part(Parser *p, unsigned flags) {
  Str name = token_content(p);
  if (at(p, TOKEN_SYMBOL))
    parser_mention(p, NAME_SYMBOL, name_in('@', name), token_span(p), REF_OPTIONAL | flags);
  expect_token(p, TOKEN_SYMBOL);
  return name;
}

const Term *parse_symbol(Parser *p) {
  uint32_t base = p->terms.count;
  Str root = parse_symbol_part(p, 0);
  while (at_nested_symbol(p)) {
    skip_token(p);
    skip_token(p);
    push_term(p, mlir_leaf(p->pool, MLIR_SYMBOL, parse_symbol_part(p, REF_NESTED)));
  }
  return pop_term(p, (Term){.kind = MLIR_SYMBOL, .text = root}, base, p->numbers.count);
}

static const Term *parse_array(Parser *p) {
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    push_term(p, parse_attribute(p));
  return pop_node(p, MLIR_ARRAY, base);
}

static int64_t parse_stride(Parser *p) {
  return take_token(p, '?') ? MLIR_DYNAMIC : parse_integer(p);
}

static const Term *parse_strided(Parser *p) {
  uint32_t base = p->numbers.count;
  push_number(p, 0);
  expect_token(p, '<');
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    push_number(p, parse_stride(p));
  if (take_token(p, ',')) {
    expect_word(p, "offset");
    expect_token(p, ':');
    p->numbers.items[base] = parse_stride(p);
  }
  expect_token(p, '>');
  return pop_term(p, (Term){.kind = MLIR_STRIDED}, p->terms.count, base);
}

static const Term *parse_in_angles(Parser *p, const Term *(*parse)(Parser *)) {
  expect_token(p, '<');
  const Term *term = parse(p);
  return expect_token(p, '>') ? term : NULL;
}

// It is equal only to itself, so nothing is known of it.
static const Term *parse_distinct(Parser *p) {
  expect_token(p, '[');
  expect_token(p, TOKEN_INTEGER);
  expect_token(p, ']');
  expect_token(p, '<');
  if (!at(p, '>'))
    parse_attribute(p);
  expect_token(p, '>');
  return NULL;
}

static const Term *parse_keyword_attribute(Parser *p, const Term *type) {
  bool is_true = at_word(p, "true");
  if (take_word(p, "true") || take_word(p, "false"))
    return mlir_integer_attribute(p->pool, is_true, mlir_integer_type(p->pool, 1, MLIR_SIGNLESS));
  if (take_word(p, "dense"))
    return parse_dense(p, type);
  if (take_word(p, "array"))
    return parse_dense_array(p);
  if (take_word(p, "affine_map"))
    return parse_in_angles(p, parse_affine_map);
  if (take_word(p, "affine_set"))
    return parse_in_angles(p, parse_integer_set);
  if (take_word(p, "strided"))
    return parse_strided(p);
  if (take_word(p, "unit"))
    return mlir_leaf(p->pool, MLIR_UNIT, STR(""));
  if (take_word(p, "dense_resource"))
    return parse_resource(p, type);
  if (take_word(p, "sparse"))
    return parse_sparse(p, type);
  if (take_word(p, "distinct"))
    return parse_distinct(p);
  return parse_optional_location(p);
}

static const Term *parse_dialect_attribute(Parser *p) {
  const Term *attribute = parse_dialect_term(p);
  if (!term_is(attribute, TERM_ALIAS) && take_token(p, ':'))
    parse_type(p);
  return attribute;
}

static const Term *parse_any_attribute(Parser *p, const Term *type) {
  switch (p->lexer.token.kind) {
  case TOKEN_INTEGER:
  case TOKEN_FLOAT:
  case '-':
    return parse_number(p, type);
  case TOKEN_STRING:
    return parse_string(p, type, LONGEST_KEPT_STRING);
  case TOKEN_SYMBOL:
    return parse_symbol(p);
  case TOKEN_HASH:
    return parse_dialect_attribute(p);
  case '[':
    return parse_array(p);
  default:
    if (at_dictionary(p))
      return parse_dictionary(p);
    if (at_attribute_keyword(p))
      return parse_keyword_attribute(p, type);
    if (!at_type(p))
      fail_expected(p, "an attribute");
    return parse_type(p);
  }
}

const Term *parse_attribute_of_type(Parser *p, const Term *type) {
  if (!enter_nested(p))
    return NULL;
  const Term *attribute = parse_any_attribute(p, type);
  leave_nested(p);
  return attribute;
}

const Term *parse_attribute(Parser *p) {
  return parse_attribute_of_type(p, NULL);
}
