#include "languages/mlir/terms/parser.h"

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
  Term node = {.kind = MLIR_LOCATION, .text = at_word(p, "unknown") ? STR("") : token_text(p)};
  if (at(p, TOKEN_STRING))
    node.text = push_file_or_name(p);
  else if (take_word(p, "callsite"))
    push_call_site(p);
  else if (take_word(p, "fused"))
    push_fused(p);
  else if (!take_word(p, "unknown"))
    fail_expected(p, "a location");
  leave_nested(p);
  return pop_term(p, node, terms, numbers);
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

bool at_location_alias(const Parser *p) {
  if (!at(p, TOKEN_HASH) || !str_starts_with(token_text(p), "#loc"))
    return false;
  Str number = str_from(token_text(p), strlen("#loc"));
  return strspn(number.data, "0123456789") >= number.size;
}

// The pretty form has no quotes around a file's name. Returns the offset of the `:line:column`
// behind one, or 0.
static uint32_t bare_file_end(const Parser *p) {
  enum { LONGEST_PATH = 1024 };
  const Lexer *lexer = &p->lexer;
  uint32_t start = token_span(p).start;
  for (uint32_t at = start; at < lexer->end && at - start < LONGEST_PATH; at++) {
    char c = lexer->text[at];
    if (c == ':' && is_digit(lexer_char(lexer, at + 1)))
      return at > start ? at : 0;
    if (strchr("\r\n\"%=,()[]{}#", c) || (c == ':' && is_blank(lexer_char(lexer, at + 1))))
      break;
  }
  return 0;
}

static const Term *parse_pretty_chain(Parser *p);

static void push_pretty_list(Parser *p) {
  if (take_token(p, '<')) {
    parse_attribute(p);
    expect_token(p, '>');
  }
  expect_token(p, '[');
  if (!take_word(p, "unknown")) {
    do
      push_term(p, parse_pretty_chain(p));
    while (take_token(p, ','));
  }
  expect_token(p, ']');
}

static const Term *parse_pretty_part(Parser *p) {
  if (at_location_alias(p))
    return parse_dialect_term(p);
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  Term node = {.kind = MLIR_LOCATION, .text = STR("")};
  uint32_t file_end = at(p, TOKEN_END) ? 0 : bare_file_end(p);
  if (file_end) {
    node.text = lexer_text(&p->lexer, (Span){token_span(p).start, file_end});
    lexer_skip_to(&p->lexer, file_end + 1);
    push_position(p);
  } else if (at(p, TOKEN_STRING)) {
    push_term(p, mlir_leaf(p->pool, MLIR_STRING, token_content(p)));
    skip_token(p);
    if (take_token(p, '(')) {
      push_term(p, parse_pretty_chain(p));
      expect_token(p, ')');
    }
  } else {
    push_pretty_list(p);
    node.text = p->terms.count > terms ? STR("fused") : node.text;
  }
  return pop_term(p, node, terms, numbers);
}

// `callee at caller at …`
static const Term *parse_pretty_chain(Parser *p) {
  if (!enter_nested(p))
    return NULL;
  const Term *location = parse_pretty_part(p);
  if (take_word(p, "at")) {
    uint32_t terms = p->terms.count;
    push_term(p, location);
    push_term(p, parse_pretty_chain(p));
    location = pop_term(p, (Term){.kind = MLIR_LOCATION, .text = STR("callsite")}, terms,
                        p->numbers.count);
  }
  leave_nested(p);
  return location;
}

static bool at_end_of_item(const Parser *p) {
  return at(p, TOKEN_END) || p->lexer.token.starts_line || at(p, ',') || at(p, ')') || at(p, '=');
}

const Term *parse_pretty_location(Parser *p) {
  if (at_end_of_item(p) || at(p, ':') || at_word(p, "loc"))
    return NULL;
  Checkpoint start = checkpoint(p);
  p->in_location = true;
  const Term *location = parse_pretty_chain(p);
  p->in_location = false;
  if (!p->failed && at_end_of_item(p))
    return location;
  backtrack(p, &start);
  return NULL;
}

const Term *parse_trailing_location(Parser *p) {
  return at_word(p, "loc") ? parse_optional_location(p) : parse_pretty_location(p);
}
