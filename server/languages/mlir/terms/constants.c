#include "languages/mlir/terms/constants.h"

#include <inttypes.h>

enum { MOST_KEPT_VALUES = 64, INDEX_BITS = 64 };

typedef enum {
  LITERAL_DECIMAL,
  LITERAL_HEXADECIMAL,
  LITERAL_FLOAT,
  LITERAL_BOOLEAN,
  LITERAL_STRING,
  LITERAL_KIND_COUNT,
} LiteralKind;

typedef struct {
  Span span; // empty if there is no literal
  uint64_t magnitude;
  LiteralKind kind;
  bool negative, huge;
} Literal;

static int64_t literal_value(const Literal *literal) {
  return (int64_t)(literal->negative ? -literal->magnitude : literal->magnitude);
}

static Literal parse_literal(Parser *p) {
  Literal literal = {.span = token_span(p)};
  literal.negative = take_token(p, '-');
  Str text = token_text(p);
  if (at(p, TOKEN_FLOAT)) {
    literal.kind = LITERAL_FLOAT;
  } else if (at(p, TOKEN_INTEGER)) {
    literal.kind = text.size > 2 && text.data[1] == 'x' ? LITERAL_HEXADECIMAL : LITERAL_DECIMAL;
    literal.huge = !integer_magnitude(text, &literal.magnitude);
  } else if (!literal.negative && (at_word(p, "true") || at_word(p, "false"))) {
    literal.kind = LITERAL_BOOLEAN;
    literal.magnitude = text.data[0] == 't';
  } else if (!literal.negative && at(p, TOKEN_STRING)) {
    literal.kind = LITERAL_STRING;
  } else {
    fail_expected(p, "a number");
  }
  literal.span.end = token_span(p).end;
  skip_token(p);
  return literal;
}

// A signless integer may be written as signed or as unsigned.
static bool fits_bits(const Literal *literal, int64_t width, MlirSignedness signedness) {
  if (literal->negative && signedness == MLIR_UNSIGNED)
    return false;
  if (literal->huge || width > 64)
    return width > 64;
  if (!width)
    return !literal->magnitude;
  uint64_t half = (uint64_t)1 << (width - 1);
  return literal->magnitude <= (literal->negative           ? half
                                : signedness == MLIR_SIGNED ? half - 1
                                                            : half - 1 + half);
}

// Why a literal is no value of a type, or NULL.
static const char *misfit(const Literal *literal, const Term *type) {
  bool is_float = term_is(type, MLIR_FLOAT);
  if (!is_float && !term_is(type, MLIR_INTEGER) && !term_is(type, MLIR_INDEX))
    return mlir_is_known(type) && type->kind != MLIR_DIALECT_TYPE && literal->kind != LITERAL_STRING
               ? "is no value of"
               : NULL;
  switch (literal->kind) {
  case LITERAL_FLOAT:
    return is_float ? NULL : "is no integer, so it is no value of";
  case LITERAL_BOOLEAN:
    return !is_float && mlir_bit_width(type) == 1 ? NULL : "is no value of";
  case LITERAL_STRING:
    return "is no value of";
  default:
    break;
  }
  if (is_float && literal->kind == LITERAL_DECIMAL)
    return "needs a decimal point to be a value of";
  bool fits = is_float                   ? fits_bits(literal, type->numbers[0], MLIR_UNSIGNED)
              : type->kind == MLIR_INDEX ? fits_bits(literal, INDEX_BITS, MLIR_SIGNED)
                                         : fits_bits(literal, type->numbers[0], type->numbers[1]);
  return fits ? NULL : "is out of range for";
}

static bool check_literal(Parser *p, const Literal *literal, const Term *type) {
  const char *reason = span_size(literal->span) ? misfit(literal, type) : NULL;
  if (reason)
    report_at(p, DIAG_INVALID_CONSTANT, literal->span, "`%s` %s `%s`", show_text(p, literal->span),
              reason, show_term(p, type));
  return !reason;
}

static const Term *default_type(Parser *p, bool is_float) {
  Term f64 = {
      .kind = MLIR_FLOAT, .text = STR("f64"), .numbers = (int64_t[]){64}, .number_count = 1};
  return is_float ? term_make(p->pool, &f64) : mlir_integer_type(p->pool, 64, MLIR_SIGNLESS);
}

const Term *parse_number(Parser *p, const Term *type) {
  Literal literal = parse_literal(p);
  bool is_float = literal.kind == LITERAL_FLOAT;
  if (!type && take_token(p, ':'))
    type = parse_type(p);
  else if (!type || type->kind == MLIR_NONE)
    type = default_type(p, is_float);
  if (p->failed)
    return NULL;
  check_literal(p, &literal, type);
  is_float |= term_is(type, MLIR_FLOAT);
  // Whether hexadecimal digits make an integer is up to the type that an alias stands for.
  if (literal.kind == LITERAL_HEXADECIMAL && !mlir_is_known(type) && !is_float)
    return NULL;
  Term node = {.kind = is_float ? MLIR_FLOAT_ATTRIBUTE : MLIR_INTEGER_ATTRIBUTE,
               .numbers = (int64_t[]){literal_value(&literal)},
               .number_count = !is_float,
               .children = &type,
               .child_count = 1};
  if (is_float || literal.huge)
    node.text = lexer_text(&p->lexer, literal.span);
  // `255 : i8` is `-1 : i8`.
  bool wraps = term_is(type, MLIR_INTEGER) && type->numbers[1] == MLIR_SIGNLESS &&
               type->numbers[0] > 1 && !fits_bits(&literal, type->numbers[0], MLIR_SIGNED);
  node.flags = is_float || literal.huge || wraps ? TERM_SPELLING : 0;
  return term_make(p->pool, &node);
}

// What is kept of the elements until their type is read.
typedef struct {
  // Of each kind of literal, those furthest below and above zero.
  Literal extremes[LITERAL_KIND_COUNT][2];
  VEC(int64_t) sizes; // -1 until a list at that depth has ended
  int32_t leaf_depth; // -1 until there is one
  uint64_t count;
  bool has_pairs, ragged;
  Span span;
  int64_t values[MOST_KEPT_VALUES];
} Elements;

static void parse_scalar(Parser *p, Elements *elements) {
  Literal literal = parse_literal(p);
  Literal *extreme = &elements->extremes[literal.kind][literal.negative];
  if (!span_size(extreme->span) ||
      (!extreme->huge && (literal.huge || literal.magnitude > extreme->magnitude)))
    *extreme = literal;
  if (elements->count < MOST_KEPT_VALUES)
    elements->values[elements->count] = literal_value(&literal);
}

static void note_ragged(Parser *p, Elements *elements, uint32_t start) {
  if (!elements->ragged)
    report_at(p, DIAG_INVALID_CONSTANT, span_since(p, start),
              "this does not have the shape of the elements before it");
  elements->ragged = true;
}

static void parse_leaf(Parser *p, Elements *elements, uint32_t depth) {
  uint32_t start = token_span(p).start;
  if (take_token(p, '(')) {
    elements->has_pairs = true;
    parse_scalar(p, elements);
    expect_token(p, ',');
    parse_scalar(p, elements);
    expect_token(p, ')');
  } else {
    parse_scalar(p, elements);
  }
  if (elements->leaf_depth < 0)
    elements->leaf_depth = (int32_t)depth;
  if (elements->leaf_depth != (int32_t)depth || depth != elements->sizes.count)
    note_ragged(p, elements, start);
  elements->count++;
}

static void parse_nested(Parser *p, Elements *elements, uint32_t depth) {
  if (!at(p, '[')) {
    parse_leaf(p, elements, depth);
    return;
  }
  if (!enter_nested(p))
    return;
  if (depth == elements->sizes.count)
    scratch_push(p, &elements->sizes, -1);
  uint32_t start = token_span(p).start;
  int64_t size = 0;
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'), size++)
    parse_nested(p, elements, depth + 1);
  if (elements->sizes.items[depth] >= 0 && elements->sizes.items[depth] != size)
    note_ragged(p, elements, start);
  elements->sizes.items[depth] = size;
  leave_nested(p);
}

static void parse_elements(Parser *p, Elements *elements) {
  uint32_t start = token_span(p).start;
  elements->leaf_depth = -1;
  if (!at(p, '>'))
    parse_nested(p, elements, 0);
  elements->span = span_since(p, start);
}

static const Term *parse_elements_type(Parser *p, const Term *type) {
  if (type && type->kind != MLIR_NONE)
    return type;
  expect_token(p, ':');
  uint32_t start = token_span(p).start;
  type = parse_type(p);
  if (!mlir_is_known(type) || type->kind == MLIR_DIALECT_TYPE)
    return type;
  bool is_static = mlir_rank(type) >= 0;
  EACH (size, type->numbers, type->number_count)
    is_static &= *size != MLIR_DYNAMIC;
  if (!is_static)
    report_at(p, DIAG_INVALID_CONSTANT, span_since(p, start),
              "elements need a type with a static shape, not `%s`", show_term(p, type));
  return is_static ? type : NULL;
}

static bool is_numeric(const Term *type) {
  return term_is(type, MLIR_INTEGER) || term_is(type, MLIR_FLOAT) || term_is(type, MLIR_INDEX) ||
         term_is(type, MLIR_COMPLEX);
}

// 0 if that is not known, as for booleans, whose packing has changed between versions.
static int64_t storage_bytes(const Term *type) {
  if (term_is(type, MLIR_COMPLEX))
    return 2 * storage_bytes(mlir_element(type));
  int width = term_is(type, MLIR_INDEX) ? INDEX_BITS : mlir_bit_width(type);
  return width > 1 && !str_is(type->text, "tf32") ? (width + 7) / 8 : 0;
}

// Weights are megabytes long. Without a branch, compilers test many characters of a block at once.
static bool is_hexadecimal(Str text) {
  enum { BLOCK = 64 };
  unsigned char others = 0;
  for (; text.size >= BLOCK; text = str_from(text, BLOCK)) {
    for (int i = 0; i < BLOCK; i++) {
      unsigned char c = (unsigned char)text.data[i];
      others |= ((unsigned char)(c - '0') > 9) & ((unsigned char)((c | ' ') - 'a') > 5);
    }
  }
  EACH (c, text.data, text.size)
    others |= mlir_hex_digit(*c) < 0;
  return !others;
}

static void check_raw_data(Parser *p, Span span, const Term *type) {
  const char *text = p->lexer.text + span.start;
  size_t size = span_size(span);
  if (size < 4 || memcmp(text, "\"0x", 3) != 0 || size % 2 ||
      !is_hexadecimal((Str){text + 3, size - 4})) {
    report_at(p, DIAG_INVALID_CONSTANT, span, "expected `0x` and pairs of hexadecimal digits");
    return;
  }
  int64_t bytes = (int64_t)(size - 4) / 2;
  int64_t each = storage_bytes(mlir_element(type));
  int64_t count = mlir_element_count(type);
  if (each && count >= 0 && bytes != each && (bytes % each || bytes / each != count))
    report_at(p, DIAG_INVALID_CONSTANT, span,
              "this has %" PRId64 " bytes, but `%s` has %" PRId64 " elements of %" PRId64 " each",
              bytes, show_term(p, type), count, each);
}

static bool check_shape(Parser *p, const Elements *elements, const Term *type) {
  if (!span_size(elements->span) && mlir_element_count(type) > 0) {
    report_at(p, DIAG_INVALID_CONSTANT, p->lexer.previous, "no elements are given for `%s`",
              show_term(p, type));
    return false;
  }
  uint32_t rank = elements->sizes.count;
  if (!rank || (rank == type->number_count &&
                memcmp(elements->sizes.items, type->numbers, rank * sizeof *type->numbers) == 0))
    return true;
  const Term *written = mlir_numbers(p->pool, MLIR_NUMBERS, elements->sizes.items, rank);
  report_at(p, DIAG_INVALID_CONSTANT, elements->span,
            "these elements have the shape %s, which is not that of `%s`", show_term(p, written),
            show_term(p, type));
  return false;
}

static void check_values(Parser *p, const Elements *elements, const Term *element) {
  if (!is_numeric(element) || !elements->count)
    return;
  if (elements->has_pairs && element->kind != MLIR_COMPLEX) {
    report_at(p, DIAG_INVALID_CONSTANT, elements->span, "pairs are no values of `%s`",
              show_term(p, element));
    return;
  }
  if (!elements->has_pairs && element->kind == MLIR_COMPLEX) {
    report_at(p, DIAG_INVALID_CONSTANT, elements->span,
              "a value of `%s` is a pair, such as `(1.0, 0.0)`", show_term(p, element));
    return;
  }
  const Term *scalar = element->kind == MLIR_COMPLEX ? mlir_element(element) : element;
  for (int kind = 0; kind < LITERAL_KIND_COUNT; kind++)
    if (!check_literal(p, &elements->extremes[kind][0], scalar) ||
        !check_literal(p, &elements->extremes[kind][1], scalar))
      return;
}

static bool has_kind(const Elements *elements, LiteralKind kind) {
  return span_size(elements->extremes[kind][0].span) || span_size(elements->extremes[kind][1].span);
}

const Term *parse_dense(Parser *p, const Term *type) {
  Elements elements = {0};
  expect_token(p, '<');
  parse_elements(p, &elements);
  expect_token(p, '>');
  type = parse_elements_type(p, type);
  if (p->failed)
    return NULL;
  bool has_strings = has_kind(&elements, LITERAL_STRING);
  if (has_strings && !elements.sizes.count && is_numeric(mlir_element(type)))
    check_raw_data(p, elements.span, type);
  else if (!elements.ragged && mlir_rank(type) >= 0 && check_shape(p, &elements, type))
    check_values(p, &elements, mlir_element(type));
  bool keeps_values = elements.count <= MOST_KEPT_VALUES && !has_strings && !elements.has_pairs &&
                      !has_kind(&elements, LITERAL_FLOAT) &&
                      !term_is(mlir_element(type), MLIR_FLOAT);
  return term_make(p->pool, &(Term){.kind = MLIR_DENSE,
                                    .flags = TERM_SPELLING,
                                    .numbers = elements.values,
                                    .number_count = keeps_values ? (uint32_t)elements.count : 0,
                                    .children = &type,
                                    .child_count = 1});
}

const Term *parse_sparse(Parser *p, const Term *type) {
  Elements indices = {0};
  Elements values = {0};
  expect_token(p, '<');
  if (!at(p, '>')) {
    parse_elements(p, &indices);
    expect_token(p, ',');
    parse_elements(p, &values);
  }
  expect_token(p, '>');
  type = parse_elements_type(p, type);
  if (indices.sizes.count && values.sizes.count && indices.sizes.items[0] != values.sizes.items[0])
    report_at(p, DIAG_INVALID_CONSTANT, values.span,
              "there are %" PRId64 " values for %" PRId64 " indices", values.sizes.items[0],
              indices.sizes.items[0]);
  else if (!has_kind(&values, LITERAL_STRING))
    check_values(p, &values, mlir_element(type));
  return p->failed ? NULL : mlir_node(p->pool, MLIR_SPARSE, &type, 1);
}

const Term *parse_resource(Parser *p, const Term *type) {
  expect_token(p, '<');
  Str key = token_content(p);
  if (!take_token(p, TOKEN_WORD) && !take_token(p, TOKEN_STRING))
    fail_expected(p, "the name of a resource");
  expect_token(p, '>');
  if ((!type || type->kind == MLIR_NONE) && expect_token(p, ':'))
    type = parse_type(p);
  Term node = {.kind = MLIR_RESOURCE, .text = key, .children = &type, .child_count = 1};
  return p->failed ? NULL : term_make(p->pool, &node);
}

// Unlike elsewhere, an array of floats takes integers. After one misfit the rest go unchecked.
static void push_array_element(Parser *p, const Term *element, bool *sound) {
  Literal literal = parse_literal(p);
  bool is_float = term_is(element, MLIR_FLOAT);
  if (*sound && !(is_float && literal.kind == LITERAL_DECIMAL))
    *sound = check_literal(p, &literal, element);
  push_number(p, is_float ? 0 : literal_value(&literal));
}

const Term *parse_dense_array(Parser *p) {
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  expect_token(p, '<');
  uint32_t start = token_span(p).start;
  const Term *element = parse_type(p);
  int width = mlir_bit_width(element);
  bool sound = !mlir_is_known(element) || width == 1 || (width > 0 && width % 8 == 0);
  if (!sound)
    report_at(p, DIAG_INVALID_CONSTANT, span_since(p, start),
              "an array holds `i1`, or integers or floats of whole bytes, not `%s`",
              show_term(p, element));
  push_term(p, sound ? element : NULL);
  for (bool more = take_token(p, ':'); more; more = take_token(p, ','))
    push_array_element(p, element, &sound);
  expect_token(p, '>');
  return pop_term(p, (Term){.kind = MLIR_DENSE_ARRAY}, terms, numbers);
}

const Term *parse_bracketed_array(Parser *p, const Term *element) {
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  bool sound = true;
  push_term(p, element);
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    push_array_element(p, element, &sound);
  return pop_term(p, (Term){.kind = MLIR_DENSE_ARRAY}, terms, numbers);
}
