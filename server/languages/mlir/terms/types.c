// The builtin types.

#include "languages/mlir/terms/derive.h"
#include "languages/mlir/terms/parser.h"

enum { MOST_INTEGER_BITS = (1 << 24) - 1, LONGEST_CACHED_TYPE = 160 };

static bool all_digits(Str text) {
  for (size_t i = 0; i < text.size; i++)
    if (!is_digit(text.data[i]))
      return false;
  return text.size;
}

// The digits of `i32`, `si8` or `ui1`; empty for any other word.
static Str integer_width(Str word) {
  size_t prefix = word.data[0] == 's' || word.data[0] == 'u';
  bool fits = word.size > prefix && word.data[prefix] == 'i';
  return fits && all_digits(str_from(word, prefix + 1)) ? str_from(word, prefix + 1) : STR("");
}

// 0 if the word names no floating-point type. Small formats keep being added, so any `f8E…` is one.
static int64_t float_width(Str word) {
  static const struct {
    const char *name;
    int width;
  } FLOATS[] = {{"f32", 32},  {"f16", 16}, {"f64", 64},  {"bf16", 16},
                {"tf32", 19}, {"f80", 80}, {"f128", 128}};
  if (word.size >= 6 && word.data[0] == 'f' && is_digit(word.data[1]) && word.data[2] == 'E' &&
      is_digit(word.data[3]) && word.data[4] == 'M')
    return word.data[1] - '0';
  EACH (known, FLOATS, sizeof FLOATS / sizeof *FLOATS)
    if (str_is(word, known->name))
      return known->width;
  return 0;
}

static bool takes_parameters(Str word) {
  return str_is(word, "tensor") || str_is(word, "memref") || str_is(word, "vector") ||
         str_is(word, "complex") || str_is(word, "tuple");
}

bool at_type(const Parser *p) {
  if (!at(p, TOKEN_WORD))
    return at(p, TOKEN_BANG) || at(p, '(');
  Str word = token_text(p);
  return integer_width(word).size || takes_parameters(word) || str_is(word, "index") ||
         float_width(word) || str_is(word, "none") || str_is(word, "token");
}

static const Term *parse_integer_type(Parser *p) {
  Str word = token_text(p);
  uint64_t width = 0;
  bool fits = integer_magnitude(integer_width(word), &width) && width <= MOST_INTEGER_BITS;
  if (!fits)
    report_at(p, DIAG_INVALID_TYPE, token_span(p), "an integer type has at most %d bits",
              MOST_INTEGER_BITS);
  skip_token(p);
  MlirSignedness signedness = word.data[0] == 's'   ? MLIR_SIGNED
                              : word.data[0] == 'u' ? MLIR_UNSIGNED
                                                    : MLIR_SIGNLESS;
  return fits ? mlir_integer_type(p->pool, (int64_t)width, signedness) : NULL;
}

// Sizes run into what follows them, as in `4x8xf32`, so tokens are split here.
static void expect_times(Parser *p) {
  if (at(p, TOKEN_WORD) && token_text(p).data[0] == 'x')
    lexer_skip_to(&p->lexer, token_span(p).start + 1);
  else
    fail_expected(p, "`x`");
}

static int64_t parse_size(Parser *p, unsigned kind) {
  Span span = token_span(p);
  if (kind != MLIR_VECTOR && take_token(p, '?'))
    return MLIR_DYNAMIC;
  if (!at(p, TOKEN_INTEGER)) {
    fail_expected(p, "a size");
    return 0;
  }
  if (str_starts_with(token_text(p), "0x"))
    span.end = span.start + 1;
  uint64_t size = 0;
  if (!integer_magnitude(lexer_text(&p->lexer, span), &size) || size > INT64_MAX)
    fail_at(p, span, "this size is too large");
  else if (kind == MLIR_VECTOR && !size)
    report_at(p, DIAG_INVALID_TYPE, span, "the sizes of a vector must be positive");
  lexer_skip_to(&p->lexer, span.end);
  return (int64_t)size;
}

static void push_sizes(Parser *p, unsigned kind) {
  while (at(p, TOKEN_INTEGER) || at(p, '?')) {
    push_number(p, parse_size(p, kind));
    expect_times(p);
  }
}

// Returns the marks of the scalable sizes, or NULL if there are none.
static const Term *push_vector_sizes(Parser *p) {
  VEC(int64_t) marks = {0};
  uint32_t base = p->numbers.count;
  for (push_sizes(p, MLIR_VECTOR); take_token(p, '['); push_sizes(p, MLIR_VECTOR)) {
    while (marks.count < p->numbers.count - base)
      scratch_push(p, &marks, 0);
    scratch_push(p, &marks, 1);
    push_number(p, parse_size(p, MLIR_VECTOR));
    expect_token(p, ']');
    expect_times(p);
  }
  if (!marks.count)
    return NULL;
  while (marks.count < p->numbers.count - base)
    scratch_push(p, &marks, 0);
  return mlir_numbers(p->pool, MLIR_NUMBERS, marks.items, marks.count);
}

static bool may_hold(unsigned container, unsigned element) {
  switch (element) {
  case MLIR_INDEX:
    return container != MLIR_COMPLEX;
  case MLIR_COMPLEX:
  case MLIR_VECTOR:
    return container != MLIR_COMPLEX && container != MLIR_VECTOR;
  case MLIR_MEMREF:
  case MLIR_UNRANKED_MEMREF:
    return container == MLIR_MEMREF;
  case MLIR_NONE:
  case MLIR_TUPLE:
  case MLIR_FUNCTION:
  case MLIR_TENSOR:
  case MLIR_UNRANKED_TENSOR:
    return false;
  default:
    return true;
  }
}

static const Term *parse_element(Parser *p, unsigned container, const char *name) {
  uint32_t start = token_span(p).start;
  const Term *element = parse_type(p);
  if (!element || may_hold(container, element->kind))
    return element;
  report_at(p, DIAG_INVALID_TYPE, span_since(p, start), "`%s` cannot be the element of a %s",
            show_term(p, element), name);
  return NULL;
}

static bool take_unranked(Parser *p) {
  bool unranked = take_token(p, '*');
  if (unranked)
    expect_times(p);
  return unranked;
}

static const Term *parse_vector(Parser *p) {
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  const Term *marks = push_vector_sizes(p);
  push_term(p, parse_element(p, MLIR_VECTOR, "vector"));
  if (marks)
    push_term(p, marks);
  return pop_term(p, (Term){.kind = MLIR_VECTOR}, terms, numbers);
}

static const Term *parse_encoding(Parser *p) {
  const Term *encoding = parse_attribute(p);
  bool may_equal_others = term_is(encoding, MLIR_DIALECT_ATTRIBUTE) && p->is_shorthand &&
                          p->is_shorthand(p, encoding->text);
  return may_equal_others ? NULL : encoding;
}

static const Term *parse_tensor(Parser *p) {
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  bool unranked = take_unranked(p);
  if (!unranked)
    push_sizes(p, MLIR_TENSOR);
  push_term(p, parse_element(p, MLIR_TENSOR, "tensor"));
  if (!unranked && take_token(p, ',') && !at(p, '>'))
    push_term(p, parse_encoding(p));
  return pop_term(p, (Term){.kind = unranked ? MLIR_UNRANKED_TENSOR : MLIR_TENSOR}, terms, numbers);
}

// `offset: 0, strides: [4, 1]` is from before `strided<…>`.
static void skip_old_layout(Parser *p) {
  expect_token(p, ':');
  if (!take_token(p, '?'))
    parse_integer(p);
  expect_token(p, ',');
  expect_word(p, "strides");
  expect_token(p, ':');
  skip_brackets(p);
}

static const Term *parse_memref_attribute(Parser *p, const Term *memref) {
  if (take_word(p, "offset")) {
    skip_old_layout(p);
    return NULL;
  }
  uint32_t start = token_span(p).start;
  const Term *attribute = parse_attribute(p);
  bool is_map = term_is(attribute, MLIR_AFFINE_MAP);
  if (!memref || (!is_map && !term_is(attribute, MLIR_STRIDED)))
    return attribute;
  int64_t rank = is_map ? attribute->numbers[0] : attribute->number_count - 1;
  if (rank == mlir_rank(memref))
    return attribute;
  if (memref->kind == MLIR_UNRANKED_MEMREF)
    report_at(p, DIAG_INVALID_TYPE, span_since(p, start), "an unranked memref has no layout");
  else
    report_at(p, DIAG_INVALID_TYPE, span_since(p, start),
              "this layout is for rank %d, but the memref has rank %d", (int)rank,
              mlir_rank(memref));
  return NULL;
}

// A dialect's attribute may be a layout, and so may whatever an alias stands for.
static bool is_surely_memory_space(const Term *attribute) {
  return term_is(attribute, MLIR_INTEGER_ATTRIBUTE) || term_is(attribute, MLIR_STRING) ||
         term_is(attribute, MLIR_DICTIONARY);
}

// Returns NULL, since it is not known whether the last of these is a layout.
static const Term *skip_further_attributes(Parser *p, const Term *previous) {
  while (!is_surely_memory_space(previous) && take_token(p, ','))
    previous = parse_attribute(p);
  return NULL;
}

static const Term *parse_memref(Parser *p) {
  uint32_t numbers = p->numbers.count;
  bool unranked = take_unranked(p);
  if (!unranked)
    push_sizes(p, MLIR_MEMREF);
  const Term *element = parse_element(p, MLIR_MEMREF, "memref");
  uint32_t rank = p->numbers.count - numbers;
  p->numbers.count = numbers;
  const Term *parts[3] = {mlir_shaped_type(p->pool, unranked ? MLIR_UNRANKED_MEMREF : MLIR_MEMREF,
                                           rank ? p->numbers.items + numbers : NULL, rank,
                                           element)};
  uint32_t count = 1;
  while (count < 3 && !is_surely_memory_space(parts[count - 1]) && take_token(p, ','))
    parts[count++] = parse_memref_attribute(p, parts[0]);
  // MLIR takes any number of layouts, and keeps the last.
  if (at(p, ','))
    return skip_further_attributes(p, parts[count - 1]);
  return count == 1 ? parts[0] : mlir_derive_term(p->pool, DERIVE_MEMREF, parts, count);
}

static const Term *parse_parameterized(Parser *p) {
  Str word = token_text(p);
  uint32_t base = p->terms.count;
  skip_token(p);
  if (str_is(word, "tuple")) {
    for (bool more = list_open(p, '<', '>'); more; more = list_next(p, '>'))
      push_term(p, parse_type(p));
    return pop_node(p, MLIR_TUPLE, base);
  }
  expect_token(p, '<');
  const Term *type = NULL;
  if (str_is(word, "complex")) {
    push_term(p, parse_element(p, MLIR_COMPLEX, "complex number"));
    type = pop_node(p, MLIR_COMPLEX, base);
  } else {
    type = word.data[0] == 't'   ? parse_tensor(p)
           : word.data[0] == 'm' ? parse_memref(p)
                                 : parse_vector(p);
  }
  return expect_token(p, '>') ? type : NULL;
}

static const Term *parse_builtin_type(Parser *p) {
  Str word = token_text(p);
  if (takes_parameters(word))
    return parse_parameterized(p);
  if (integer_width(word).size)
    return parse_integer_type(p);
  if (take_word(p, "index"))
    return mlir_index_type(p->pool);
  if (take_word(p, "none"))
    return mlir_leaf(p->pool, MLIR_NONE, STR(""));
  if (take_word(p, "token")) // newer than the built-in dialects
    return NULL;
  int64_t width = float_width(word);
  if (!width) {
    fail_expected(p, "a type");
    return NULL;
  }
  skip_token(p);
  return term_make(p->pool,
                   &(Term){.kind = MLIR_FLOAT, .text = word, .numbers = &width, .number_count = 1});
}

// What the type at the next word spans if it is short and mentions no name; else just that word.
static Span likely_type_span(const Parser *p) {
  Span span = token_span(p);
  if (lexer_char(&p->lexer, span.end) != '<')
    return span;
  int depth = 0;
  for (uint32_t i = span.end; i < p->lexer.end && i - span.start < LONGEST_CACHED_TYPE; i++) {
    char c = p->lexer.text[i];
    if (c < '(' && c != ' ')
      break;
    depth += (c == '<') - (c == '>');
    if (!depth)
      return (Span){span.start, i + 1};
  }
  return span;
}

// A file spells the same few types over and over.
static const Term *parse_cached_type(Parser *p) {
  Span span = likely_type_span(p);
  Str text = lexer_text(&p->lexer, span);
  __typeof__(&*p->type_cache) slot = &p->type_cache[hash_str(text) % TYPE_CACHE_SIZE];
  if (str_equal(slot->text, text) && p->depth < LONGEST_CACHED_TYPE / 2) {
    if (token_span(p).end != span.end) // as if the `>` had been read on its own
      p->lexer.token.span.start = span.end - 1;
    lexer_skip_to(&p->lexer, span.end);
    return slot->type;
  }
  uint32_t noted = p->reports + p->mentions.count;
  const Term *type = parse_builtin_type(p);
  if (type && p->lexer.previous.end == span.end && noted == p->reports + p->mentions.count) {
    slot->text = text;
    slot->type = type;
  }
  return type;
}

static const Term *parse_signature(Parser *p) {
  const Term *inputs = parse_types_in_parentheses(p);
  expect_token(p, TOKEN_ARROW);
  const Term *outputs = parse_result_types(p);
  return p->failed ? NULL : mlir_function_type(p->pool, inputs, outputs);
}

const Term *parse_type(Parser *p) {
  if (!enter_nested(p))
    return NULL;
  const Term *type = NULL;
  if (at(p, TOKEN_WORD))
    type = parse_cached_type(p);
  else if (at(p, TOKEN_BANG))
    type = parse_dialect_term(p);
  else if (at(p, '('))
    type = parse_signature(p);
  else
    fail_expected(p, "a type");
  leave_nested(p);
  p->last_type = type;
  return type;
}

const Term *parse_types(Parser *p) {
  uint32_t base = p->terms.count;
  do
    push_term(p, parse_type(p));
  while (take_token(p, ','));
  return pop_node(p, TERM_LIST, base);
}

const Term *parse_types_in_parentheses(Parser *p) {
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
    push_term(p, parse_type(p));
  return pop_node(p, TERM_LIST, base);
}

const Term *parse_result_types(Parser *p) {
  if (at(p, '('))
    return parse_types_in_parentheses(p);
  const Term *type = parse_type(p);
  return p->failed ? NULL : term_list(p->pool, &type, 1);
}

const Term *parse_function_type(Parser *p) {
  if (at(p, '('))
    return parse_signature(p);
  if (at(p, TOKEN_BANG) && !memchr(token_text(p).data, '.', token_text(p).size))
    give_up(p, "an alias stands for its function type");
  fail_expected(p, "a function type");
  return NULL;
}

const Term *parse_stripped_type(Parser *p, Str mnemonic) {
  if (mnemonic.size && at(p, '<'))
    return parse_dialect_parameters(p, MLIR_DIALECT_TYPE, mnemonic);
  if (mnemonic.size && !at_type(p) && (at(p, TOKEN_WORD) || at(p, '[')))
    give_up(p, "the syntax of `!%.*s` is not known", STR_ARG(mnemonic));
  return parse_type(p);
}

const Term *mlir_type_from_text(TermPool *pool, Str text) {
  Arena scratch = {0};
  Parser parser = {.pool = pool, .scratch = &scratch};
  lexer_start(&parser.lexer, arena_string(&scratch, text),
              &(Statement){.span = {0, (uint32_t)text.size}});
  const Term *type = parse_type(&parser);
  bool whole = !parser.failed && at(&parser, TOKEN_END);
  arena_free(&scratch);
  return whole ? type : NULL;
}
