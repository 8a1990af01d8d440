// Aliases, and the types and attributes of dialects. Only LLVM's types are taken apart: for the
// rest, the brackets must match, and the text stands for the parameters.

#include "base/limits.h"
#include "base/words.h"
#include "languages/mlir/terms/parser.h"

static char closing_bracket(unsigned open) {
  return open == '<' ? '>' : open == '(' ? ')' : open == '[' ? ']' : open == '{' ? '}' : '\0';
}

static bool has_dot(Str text) {
  return memchr(text.data, '.', text.size);
}

static bool at_alias(const Parser *p) {
  return !has_dot(token_text(p)) && lexer_char(&p->lexer, token_span(p).end) != '<';
}

// Whether `::` and nothing else stands between the last mention and the next token.
static bool continues_symbol(const Parser *p) {
  Span before = p->lexer.previous;
  return before.start && p->lexer.text[before.start] == ':' &&
         p->lexer.text[before.start - 1] == ':' && p->mentions.count &&
         lexer_skip_gap(&p->lexer, vec_last(&p->mentions).span.end) + 1 == before.start;
}

void parser_mention_loosely(Parser *p) {
  if (at(p, TOKEN_SYMBOL)) {
    bool nested = continues_symbol(p);
    parser_mention(p, NAME_SYMBOL, token_name(p), token_span(p),
                   REF_OPTIONAL | (nested ? REF_NESTED : 0));
  } else if ((at(p, TOKEN_HASH) || at(p, TOKEN_BANG)) && at_alias(p)) {
    parser_mention(p, NAME_ALIAS, token_name(p), token_span(p), REF_OPTIONAL);
  }
}

// The `>=` and `<=` of an integer set are no brackets.
static bool at_comparison(const Parser *p, char closer) {
  return closer == ')' && lexer_char(&p->lexer, token_span(p).end) == '=';
}

void skip_brackets(Parser *p) {
  char closers[LIMIT_TERM_DEPTH];
  uint32_t depth = 0;
  do {
    unsigned kind = p->lexer.token.kind;
    char closer = depth ? closers[depth - 1] : '\0';
    if ((kind == '<' || kind == '>') && at_comparison(p, closer)) {
      skip_token(p);
      continue;
    }
    if (closing_bracket(kind) && depth == LIMIT_TERM_DEPTH) {
      fail_limit(p, token_span(p), "the nesting of brackets", LIMIT_TERM_DEPTH);
    } else if (closing_bracket(kind)) {
      closers[depth++] = closing_bracket(kind);
    } else if (depth && kind == (unsigned)closer) {
      depth--;
    } else if (kind == TOKEN_END || kind == TOKEN_OPEN_STRING || kind == '>' || kind == ')' ||
               kind == ']' || kind == '}') {
      expect_token(p, closer ? closer : '<');
    }
    parser_mention_loosely(p);
    skip_token(p);
  } while (depth && !p->failed);
}

// Whether a blank keeps two words apart, other than around the `x` of `4 x i32`.
static bool needs_blank(Str before, Str next) {
  char last = before.size ? before.data[before.size - 1] : '\0';
  char second_last = before.size > 1 ? before.data[before.size - 2] : '\0';
  if (!mlir_is_word_part(last) || !mlir_is_word_part(next.data[0]))
    return false;
  bool after_times = last == 'x' && (is_digit(second_last) || second_last == '?');
  return !after_times && !(is_digit(last) && next.data[0] == 'x');
}

// The parameters of a type or an attribute, as they are read.
typedef struct {
  char *text;
  size_t size;
  uint32_t depth;  // of brackets
  size_t start;    // of the present parameter, behind its key
  bool is_plain;   // whether that has just one spelling
  bool has_angles; // whether it has parameters of its own
  uint64_t layout; // a hash of the keys, and of which parameters are plain
} Parameters;

// Aliases, other digits, the type of a number, the names in a map, flags in any order and nested
// defaults all give other spellings.
static bool allows_other_spelling(const Parameters *list, unsigned kind, Str token) {
  switch (kind) {
  case TOKEN_INTEGER:
    return token.size > 1 && token.data[0] == '0';
  case ':':
    return list->size && is_digit(list->text[list->size - 1]);
  case ',':
    return list->has_angles;
  default:
    return kind == TOKEN_HASH || kind == TOKEN_BANG || kind == TOKEN_FLOAT || kind == TOKEN_ARROW ||
           kind == '=' || kind == '|' || kind == '{';
  }
}

static void end_parameter(Parser *p, Parameters *list, bool is_key) {
  Str part = {list->text + list->start, list->size - list->start};
  list->layout = hash_combine(list->layout, is_key ? hash_str(part) : list->is_plain);
  if (!is_key && list->is_plain)
    push_term(p, mlir_leaf(p->pool, MLIR_TEXT, part));
  list->start = list->size + 1;
  list->is_plain = true;
  list->has_angles = false;
}

// Braces around all parameters, as in `<{a = 1, b = 2}>`, do not count as brackets.
static void add_token(Parser *p, Parameters *list, unsigned kind, Str token) {
  if (!list->depth && (kind == ',' || kind == '=' || kind == '}' || (kind == '{' && !list->size))) {
    end_parameter(p, list, kind == '=');
  } else {
    list->is_plain &= !allows_other_spelling(list, kind, token);
    list->has_angles |= kind == '<';
    if (closing_bracket(kind))
      list->depth++;
    else if (list->depth && (kind == '>' || kind == ')' || kind == ']' || kind == '}'))
      list->depth--;
  }
  memcpy(list->text + list->size, token.data, token.size);
  list->size += token.size;
}

// The tokens from `from` up to the offset `end`. Only the dialect knows which parameters have
// defaults, so two lists are compared only if they are laid out alike.
static const Term *text_between(Parser *p, Lexer from, uint32_t end) {
  if (from.token.span.start >= end)
    return NULL;
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  Parameters list = {arena_alloc(p->scratch, end - from.token.span.start), .is_plain = true};
  for (; from.token.kind != TOKEN_END && from.token.span.end <= end; lexer_next(&from)) {
    unsigned kind = from.token.kind;
    Str token = kind == TOKEN_REGION ? STR("{}") : lexer_text(&from, from.token.span);
    if (from.previous.end < from.token.span.start &&
        needs_blank((Str){list.text, list.size}, token))
      list.text[list.size++] = ' ';
    add_token(p, &list, kind, token);
  }
  end_parameter(p, &list, false);
  push_number(p, (int64_t)list.layout);
  Term node = {.kind = MLIR_TEXT, .text = {list.text, list.size}, .flags = TERM_SPELLING};
  return pop_term(p, node, terms, numbers);
}

static const Term *make_named(Parser *p, unsigned kind, Str name, const Term *parameters) {
  uint32_t base = p->terms.count;
  if (parameters)
    push_term(p, parameters);
  return pop_term(p, (Term){.kind = kind, .text = name}, base, p->numbers.count);
}

static void push_llvm_pointer(Parser *p) {
  bool has_space = take_token(p, '<');
  push_number(p, has_space ? parse_integer(p) : 0);
  if (has_space)
    expect_token(p, '>');
}

static void push_llvm_array(Parser *p) {
  expect_token(p, '<');
  if (at(p, TOKEN_INTEGER) && str_starts_with(token_text(p), "0x")) {
    lexer_skip_to(&p->lexer, token_span(p).start + 1);
    push_number(p, 0);
  } else {
    push_number(p, parse_integer(p));
  }
  if (at(p, TOKEN_WORD) && token_text(p).data[0] == 'x')
    lexer_skip_to(&p->lexer, token_span(p).start + 1);
  else
    fail_expected(p, "`x`");
  push_term(p, parse_llvm_type(p));
  expect_token(p, '>');
}

static const Term *parse_llvm_types(Parser *p, bool *variadic) {
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')')) {
    if (variadic && take_token(p, TOKEN_ELLIPSIS))
      *variadic = true;
    else
      push_term(p, parse_llvm_type(p));
  }
  return pop_node(p, TERM_LIST, base);
}

static void push_llvm_struct(Parser *p) {
  expect_token(p, '<');
  bool named = at(p, TOKEN_STRING);
  push_term(
      p, mlir_leaf(p->pool, named ? MLIR_STRING : MLIR_ABSENT, named ? token_content(p) : STR("")));
  bool has_body = !take_token(p, TOKEN_STRING) || take_token(p, ',');
  bool opaque = has_body && take_word(p, "opaque");
  push_number(p, has_body && take_word(p, "packed"));
  push_number(p, opaque);
  push_term(p, opaque ? term_list(p->pool, NULL, 0) : has_body ? parse_llvm_types(p, NULL) : NULL);
  expect_token(p, '>');
}

static void push_llvm_function(Parser *p) {
  expect_token(p, '<');
  const Term *result = parse_llvm_type(p);
  bool variadic = false;
  push_term(p, parse_llvm_types(p, &variadic));
  push_term(p, term_list(p->pool, &result, !mlir_is_dialect_type(result, "llvm.void")));
  push_number(p, variadic);
  expect_token(p, '>');
}

// False if `name` is not one that is taken apart.
static bool push_llvm_parts(Parser *p, Str name) {
  if (str_is(name, "llvm.ptr"))
    push_llvm_pointer(p);
  else if (str_is(name, "llvm.array"))
    push_llvm_array(p);
  else if (str_is(name, "llvm.struct"))
    push_llvm_struct(p);
  else if (str_is(name, "llvm.func"))
    push_llvm_function(p);
  else
    return false;
  return true;
}

// Before pointers were opaque they had an element type, which is passed over.
static bool at_typed_pointer(const Parser *p, Str name) {
  if (!str_is(name, "llvm.ptr") || !at(p, '<'))
    return false;
  unsigned next = lexer_peek(&p->lexer).kind;
  return next == TOKEN_WORD || next == TOKEN_BANG;
}

static bool in_same_dialect(Str name, const Term *type) {
  return term_is(type, MLIR_DIALECT_TYPE) &&
         has_dot((Str){name.data, str_common_prefix(name, type->text)});
}

// `<type>`, which is common enough to be worth seeing through aliases in. What was tried in vain is
// read twice, so only outer types are tried.
static const Term *try_single_type(Parser *p, Str name) {
  enum { DEEPEST_TRY = 4 };
  if (p->depth > DEEPEST_TRY)
    return NULL;
  Checkpoint start = checkpoint(p);
  uint32_t reports = p->reports;
  skip_token(p);
  const Term *type = at_type(p) && !at(p, '(') ? parse_type(p) : NULL;
  if (type && reports == p->reports && !in_same_dialect(name, type) && take_token(p, '>'))
    return type;
  backtrack(p, &start);
  return NULL;
}

static const Term *parse_parameter_text(Parser *p) {
  Lexer inside = p->lexer;
  lexer_next(&inside);
  skip_brackets(p);
  return p->failed ? NULL : text_between(p, inside, p->lexer.previous.start);
}

static const Term *parse_parameters(Parser *p, unsigned kind, Str name, bool present) {
  if (kind == MLIR_DIALECT_TYPE && at_typed_pointer(p, name)) {
    skip_brackets(p);
    return NULL;
  }
  uint32_t terms = p->terms.count;
  uint32_t numbers = p->numbers.count;
  if (kind == MLIR_DIALECT_TYPE && push_llvm_parts(p, name))
    return pop_term(p, (Term){.kind = kind, .text = name}, terms, numbers);
  const Term *parameters = present && kind == MLIR_DIALECT_TYPE ? try_single_type(p, name) : NULL;
  if (present && !parameters)
    parameters = parse_parameter_text(p);
  return make_named(p, kind, name, parameters);
}

const Term *parse_dialect_parameters(Parser *p, unsigned kind, Str name) {
  return parse_parameters(p, kind, name, at(p, '<'));
}

static Str qualify(Parser *p, Str dialect, Str mnemonic) {
  char *name = arena_alloc(p->scratch, dialect.size + 1 + mnemonic.size);
  memcpy(name, dialect.data, dialect.size);
  name[dialect.size] = '.';
  memcpy(name + dialect.size + 1, mnemonic.data, mnemonic.size);
  return (Str){name, dialect.size + 1 + mnemonic.size};
}

const Term *parse_llvm_type(Parser *p) {
  if (!at(p, TOKEN_WORD) || (at_type(p) && !at_word(p, "token")))
    return parse_type(p);
  if (!enter_nested(p))
    return NULL;
  Str meant =
      misspelt_word(token_text(p), "array struct func ptr void token label metadata target");
  if (meant.size)
    report_at(p, DIAG_INVALID_TYPE, token_span(p), "LLVM has no type `%s`; did you mean `%.*s`?",
              show_text(p, token_span(p)), STR_ARG(meant));
  Str name = qualify(p, STR("llvm"), token_text(p));
  skip_token(p);
  const Term *type = parse_dialect_parameters(p, MLIR_DIALECT_TYPE, name);
  leave_nested(p);
  return type;
}

// `dialect<mnemonic…>` means `dialect.mnemonic…`.
static const Term *parse_bracketed_form(Parser *p, unsigned kind, Str dialect) {
  Checkpoint start = checkpoint(p);
  skip_token(p);
  if (!at(p, TOKEN_WORD)) {
    backtrack(p, &start);
    const Term *text = parse_parameter_text(p);
    return kind == MLIR_DIALECT_TYPE ? NULL : make_named(p, kind, dialect, text);
  }
  Str name = qualify(p, dialect, token_text(p));
  skip_token(p);
  Lexer rest = p->lexer;
  const Term *term = at(p, '<') || at(p, '>') ? parse_dialect_parameters(p, kind, name) : NULL;
  if (take_token(p, '>'))
    return term;
  backtrack(p, &start);
  skip_brackets(p);
  return p->failed ? NULL
                   : make_named(p, kind, name, text_between(p, rest, p->lexer.previous.start));
}

const Term *parse_dialect_term(Parser *p) {
  Str spelling = token_text(p);
  Span span = token_span(p);
  if (at_alias(p)) {
    Name name = token_name(p);
    parser_mention(p, NAME_ALIAS, name, span, p->in_location ? 0 : REF_BACKWARD);
    skip_token(p);
    return term_alias(p->pool, name, spelling);
  }
  unsigned kind = at(p, TOKEN_BANG) ? MLIR_DIALECT_TYPE : MLIR_DIALECT_ATTRIBUTE;
  Str name = str_from(spelling, 1);
  skip_token(p);
  if (!has_dot(name))
    return parse_bracketed_form(p, kind, name);
  return parse_parameters(p, kind, name, at(p, '<') && token_span(p).start == span.end);
}
