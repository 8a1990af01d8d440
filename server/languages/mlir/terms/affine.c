// Affine maps and integer sets. Expressions are simplified a little, as MLIR does, so that the
// usual spellings of one layout are equal. One that MLIR may simplify further differs from none.

#include "languages/mlir/terms/parser.h"

typedef struct {
  const Term *term;
  bool has_dimension;
  uint64_t leaves; // a bit for each dimension and symbol in it; some may share one
} Expression;

typedef struct {
  Parser *parser;
  AffineLeaf *leaf;
  void *context;
} Affine;

static Expression constant(Parser *p, int64_t value) {
  return (Expression){mlir_numbers(p->pool, MLIR_AFFINE_CONSTANT, &value, 1), false, 0};
}

static bool is_constant(Expression expression) {
  return term_is(expression.term, MLIR_AFFINE_CONSTANT);
}

static char operation_of(Expression expression) {
  return (char)(term_is(expression.term, MLIR_AFFINE_BINARY) ? expression.term->numbers[0] : 0);
}

// Such as `d0 + 1` for `+`.
static bool applies_constant(Expression expression, char operation) {
  return operation_of(expression) == operation &&
         term_is(expression.term->children[1], MLIR_AFFINE_CONSTANT);
}

static bool may_simplify(char operation, Expression left, Expression right) {
  if (!left.term || !right.term)
    return false;
  if (left.leaves & right.leaves || (left.term->flags | right.term->flags) & TERM_SPELLING)
    return true;
  if (operation == '+' || operation == '*')
    return applies_constant(left, operation) || applies_constant(right, operation);
  return operation_of(left) || is_constant(left) ||
         (is_constant(right) && right.term->numbers[0] == 1);
}

static Expression binary(Parser *p, char operation, Expression left, Expression right) {
  bool commutes = operation == '+' || operation == '*';
  if (commutes && is_constant(left) && is_constant(right)) {
    uint64_t a = (uint64_t)left.term->numbers[0];
    uint64_t b = (uint64_t)right.term->numbers[0];
    return constant(p, (int64_t)(operation == '+' ? a + b : a * b));
  }
  if (commutes && (is_constant(left) || (!left.has_dimension && right.has_dimension))) {
    Expression first = left;
    left = right;
    right = first;
  }
  if (is_constant(right) && operation == '*' && !right.term->numbers[0])
    return right;
  if (is_constant(right) && (commutes || operation == '/' || operation == '^') &&
      right.term->numbers[0] == (operation != '+'))
    return left;
  bool is_loose = may_simplify(operation, left, right);
  uint64_t spelling = hash_combine(term_hash(left.term), term_hash(right.term));
  Term node = {.kind = MLIR_AFFINE_BINARY,
               .flags = is_loose ? TERM_SPELLING : 0,
               .numbers = (int64_t[]){operation, (int64_t)spelling},
               .number_count = 1 + is_loose,
               .children = (const Term *[]){left.term, right.term},
               .child_count = 2};
  return (Expression){term_make(p->pool, &node), left.has_dimension || right.has_dimension,
                      left.leaves | right.leaves};
}

static Expression negate(Parser *p, Expression expression) {
  return binary(p, '*', expression, constant(p, -1));
}

static Expression parse_sum(const Affine *affine);

static Expression parse_factor(const Affine *affine) {
  Parser *p = affine->parser;
  Expression factor = {0};
  if (!enter_nested(p))
    return factor;
  if (take_token(p, '-')) {
    factor = negate(p, parse_factor(affine));
  } else if (take_token(p, '(')) {
    factor = parse_sum(affine);
    expect_token(p, ')');
  } else if (at(p, TOKEN_INTEGER)) {
    factor = constant(p, parse_integer(p));
  } else {
    factor.term = affine->leaf(p, affine->context);
    factor.has_dimension = term_is(factor.term, MLIR_AFFINE_DIMENSION);
    factor.leaves = (uint64_t)1 << (term_hash(factor.term) >> 58);
  }
  leave_nested(p);
  return factor;
}

static char product_operator(const Parser *p) {
  return at(p, '*')               ? '*'
         : at_word(p, "floordiv") ? '/'
         : at_word(p, "ceildiv")  ? '^'
         : at_word(p, "mod")      ? '%'
                                  : '\0';
}

static Expression parse_product(const Affine *affine) {
  Parser *p = affine->parser;
  Expression product = parse_factor(affine);
  for (char operation; (operation = product_operator(p));) {
    Span span = token_span(p);
    skip_token(p);
    Expression factor = parse_factor(affine);
    if (factor.has_dimension && (operation != '*' || product.has_dimension))
      report_at(p, DIAG_INVALID_CONSTANT, span,
                "this is not affine: %s of `%s` may hold only constants and symbols",
                operation == '*' ? "one side" : "the right side", show_text(p, span));
    product = binary(p, operation, product, factor);
  }
  return product;
}

static Expression parse_sum(const Affine *affine) {
  Parser *p = affine->parser;
  Expression sum = parse_product(affine);
  while (at(p, '+') || at(p, '-')) {
    bool subtracts = at(p, '-');
    skip_token(p);
    Expression term = parse_product(affine);
    sum = binary(p, '+', sum, subtracts ? negate(p, term) : term);
  }
  return sum;
}

const Term *parse_affine_expression(Parser *p, AffineLeaf *leaf, void *context) {
  return parse_sum(&(Affine){p, leaf, context}).term;
}

// `context` maps the names of the dimensions and symbols to their terms.
static const Term *parse_identifier(Parser *p, void *context) {
  if (!at(p, TOKEN_WORD)) {
    fail_expected(p, "an affine expression");
    return NULL;
  }
  const Term *term = map_get(context, name_in(0, token_text(p)));
  if (!term)
    report_at(p, DIAG_INVALID_CONSTANT, token_span(p), "there is no dimension or symbol `%s`",
              show_text(p, token_span(p)));
  skip_token(p);
  return term;
}

static int64_t declare(Parser *p, Map *names, unsigned kind, char open, char close) {
  int64_t count = 0;
  for (bool more = list_open(p, open, close); more; more = list_next(p, close), count++) {
    if (!at(p, TOKEN_WORD)) {
      fail_expected(p, "a name");
      break;
    }
    MapSlot *slot = map_insert(names, name_in(0, token_text(p)));
    if (slot->constant)
      report_at(p, DIAG_INVALID_CONSTANT, token_span(p), "`%s` is declared twice",
                show_text(p, token_span(p)));
    slot->constant = mlir_numbers(p->pool, kind, &count, 1);
    skip_token(p);
  }
  return count;
}

static const Term *parse_constraint(const Affine *affine) {
  Parser *p = affine->parser;
  Expression left = parse_sum(affine);
  char relation = (char)(at(p, '>') || at(p, '<') || at(p, '=') ? p->lexer.token.kind : '\0');
  if (!relation)
    fail_expected(p, "`>=`, `<=` or `==`");
  skip_token(p);
  expect_token(p, '=');
  return binary(p, relation, left, parse_sum(affine)).term;
}

static const Term *parse_structure(Parser *p, unsigned kind) {
  Map names = {0};
  Affine affine = {p, parse_identifier, &names};
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  push_number(p, declare(p, &names, MLIR_AFFINE_DIMENSION, '(', ')'));
  push_number(p, at(p, '[') ? declare(p, &names, MLIR_AFFINE_SYMBOL, '[', ']') : 0);
  expect_token(p, kind == MLIR_AFFINE_MAP ? TOKEN_ARROW : ':');
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
    push_term(p, kind == MLIR_AFFINE_MAP ? parse_sum(&affine).term : parse_constraint(&affine));
  map_free(&names);
  return pop_term(p, (Term){.kind = kind}, terms, numbers);
}

const Term *parse_affine_map(Parser *p) {
  return parse_structure(p, MLIR_AFFINE_MAP);
}

const Term *parse_integer_set(Parser *p) {
  return parse_structure(p, MLIR_INTEGER_SET);
}
