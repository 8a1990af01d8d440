#include "languages/mlir/parse/parser.h"

static const Term *parse_location(Parser *p);

// `:line`, `:line:column`, and that with `to line:column` or `to :column`.
static void push_position(Parser *p) {
  push_number(p, parse_integer(p));
  bool has_column = take_token(p, ':');
  push_number(p, has_column ? parse_integer(p) : 0);
  if (has_column && take_word(p, "to")) {
    take_token(p, TOKEN_INTEGER);
    expect_token(p, ':');
    expect_token(p, TOKEN_INTEGER);
  }
}

// Returns the file's name, if the string turns out to be one.
static Str push_file_or_name(Parser *p) {
  Str text = token_content(p);
  skip_token(p);
  if (take_token(p, ':')) {
    push_position(p);
    return text;
  }
  push_term(p, mlir_leaf(p->pool, MLIR_STRING, text));
  if (take_token(p, '(')) {
    push_term(p, parse_location(p));
    expect_token(p, ')');
  }
  return STR("");
}

static void push_call_site(Parser *p) {
  expect_token(p, '(');
  push_term(p, parse_location(p));
  expect_word(p, "at");
  push_term(p, parse_location(p));
  expect_token(p, ')');
}

static void push_fused(Parser *p) {
  if (take_token(p, '<')) {
    parse_attribute(p);
    expect_token(p, '>');
  }
  for (bool more = list_open(p, '[', ']'); more; more = list_next(p, ']'))
    push_term(p, parse_location(p));
}

static const Term *parse_location(Parser *p) {
  if (at(p, TOKEN_HASH))
    return parse_dialect_term(p);
  if (!enter_nested(p))
    return NULL;
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  Term shape = {.kind = MLIR_LOCATION, .text = at_word(p, "unknown") ? STR("") : token_text(p)};
  if (at(p, TOKEN_STRING))
    shape.text = push_file_or_name(p);
  else if (take_word(p, "callsite"))
    push_call_site(p);
  else if (take_word(p, "fused"))
    push_fused(p);
  else if (!take_word(p, "unknown"))
    fail_expected(p, "a location");
  leave_nested(p);
  return pop_term(p, shape, terms, numbers);
}

const Term *parse_optional_location(Parser *p) {
  if (!take_word(p, "loc"))
    return NULL;
  bool was_in_location = p->in_location;
  p->in_location = true;
  expect_token(p, '(');
  const Term *location = parse_location(p);
  expect_token(p, ')');
  p->in_location = was_in_location;
  return location;
}
