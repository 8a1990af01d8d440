#include "languages/mlir/terms/parser.h"

#include "base/limits.h"
#include "languages/mlir/mlir.h"

enum { SHOWN_TEXT_LIMIT = 40, SHOWN_TERM_LIMIT = 200 };

void *scratch_grow(Parser *p, const void *items, uint32_t *capacity, size_t item_size) {
  size_t used = *capacity * item_size;
  *capacity = *capacity ? *capacity * 2 : 16;
  void *grown = arena_alloc(p->scratch, *capacity * item_size);
  return used ? memcpy(grown, items, used) : grown;
}

static void fail(Parser *p, Failure failure) {
  if (!p->failed)
    p->failure = failure;
  p->failed = true;
  p->lexer.token.kind = TOKEN_END;
}

void give_up(Parser *p, const char *format, ...) {
  if (p->failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  // Every operation of an unknown dialect comes by here, with nothing to format.
  const char *reason = strchr(format, '%') ? arena_vformat(p->scratch, format, arguments) : format;
  va_end(arguments);
  fail(p, (Failure){.message = reason});
}

void fail_at(Parser *p, Span span, const char *format, ...) {
  if (p->failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  fail(p, (Failure){DIAG_SYNTAX, arena_vformat(p->scratch, format, arguments), span});
  va_end(arguments);
}

void fail_limit(Parser *p, Span span, const char *what, int limit) {
  fail(p,
       (Failure){DIAG_LIMIT, arena_format(p->scratch, "%s is limited to %d", what, limit), span});
}

void fail_expected(Parser *p, const char *what) {
  if (p->failed)
    return;
  Token token = p->lexer.token;
  Span previous = p->lexer.previous;
  if (token.kind == TOKEN_REGION)
    token.span.end = token.span.start + 1;
  if (span_size(previous) && p->lexer.text[previous.end - 1] == '}')
    previous.start = previous.end - 1;
  if (token.kind == TOKEN_OPEN_STRING)
    fail_at(p, token.span, "this string has no closing quote");
  else if (token.kind == TOKEN_END)
    fail_at(p, previous, "expected %s after `%s`", what, show_text(p, previous));
  else
    fail_at(p, token.span, "expected %s, found `%s`", what, show_text(p, token.span));
}

void report_at(Parser *p, const DiagnosticKind *kind, Span span, const char *format, ...) {
  p->reports++;
  if (p->failed || !p->builder)
    return;
  va_list arguments;
  va_start(arguments, format);
  build_report(p->builder, kind, span, "%s", arena_vformat(p->scratch, format, arguments));
  va_end(arguments);
}

static const char *shorten(Parser *p, Str text, size_t limit) {
  size_t size = 0;
  while (size < text.size && size < limit && !is_line_break(text.data[size]))
    size++;
  while (size && size < text.size && (text.data[size] & 0xC0) == 0x80)
    size--;
  return arena_format(p->scratch, "%.*s%s", (int)size, text.data, size < text.size ? "…" : "");
}

const char *show_text(Parser *p, Span span) {
  return shorten(p, lexer_text(&p->lexer, span), SHOWN_TEXT_LIMIT);
}

const char *show_term(Parser *p, const Term *term) {
  Buffer buffer = {0};
  term_print(&MLIR_LANGUAGE, term, &buffer);
  const char *shown = shorten(p, buffer_str(&buffer), SHOWN_TERM_LIMIT);
  buffer_free(&buffer);
  return shown;
}

static const char *describe_kind(Parser *p, unsigned kind) {
  switch (kind) {
  case TOKEN_WORD:
    return "a keyword";
  case TOKEN_INTEGER:
    return "an integer";
  case TOKEN_FLOAT:
    return "a floating-point number";
  case TOKEN_STRING:
    return "a string";
  case TOKEN_VALUE:
    return "a value";
  case TOKEN_BLOCK:
    return "a block";
  case TOKEN_SYMBOL:
    return "a symbol";
  case TOKEN_ARROW:
    return "`->`";
  case TOKEN_ELLIPSIS:
    return "`...`";
  default:
    return arena_format(p->scratch, "`%c`", (char)kind);
  }
}

bool expect_token(Parser *p, unsigned kind) {
  if (!take_token(p, kind) && !p->failed)
    fail_expected(p, describe_kind(p, kind));
  return !p->failed;
}

bool expect_word(Parser *p, const char *word) {
  if (!take_word(p, word) && !p->failed)
    fail_expected(p, arena_format(p->scratch, "`%s`", word));
  return !p->failed;
}

bool list_open(Parser *p, unsigned open, unsigned close) {
  return expect_token(p, open) && !take_token(p, close);
}

bool list_next(Parser *p, unsigned close) {
  if (take_token(p, ','))
    return true;
  if (!take_token(p, close) && !p->failed)
    fail_expected(p, arena_format(p->scratch, "`,` or `%c`", (char)close));
  return false;
}

bool enter_nested(Parser *p) {
  if (p->depth >= LIMIT_TERM_DEPTH && !p->failed)
    fail_limit(p, (Span){token_span(p).start, token_span(p).start + !at(p, TOKEN_END)},
               "the nesting of types and attributes", LIMIT_TERM_DEPTH);
  p->depth += !p->failed;
  return !p->failed;
}

void leave_nested(Parser *p) {
  p->depth--;
}

Checkpoint checkpoint(const Parser *p) {
  return (Checkpoint){p->lexer, p->mentions.count,
                      p->builder ? build_mark(p->builder) : (BuildMark){0}};
}

void backtrack(Parser *p, const Checkpoint *to) {
  p->lexer = to->lexer;
  p->mentions.count = to->mentions;
  p->failed = false;
  if (p->builder)
    build_rewind(p->builder, to->built);
}

bool integer_magnitude(Str digits, uint64_t *magnitude) {
  bool hexadecimal = digits.size > 2 && digits.data[1] == 'x';
  uint64_t value = 0;
  for (size_t i = hexadecimal ? 2 : 0; i < digits.size; i++)
    if (__builtin_mul_overflow(value, hexadecimal ? 16U : 10U, &value) ||
        __builtin_add_overflow(value, (unsigned)mlir_hex_digit(digits.data[i]), &value))
      return false;
  *magnitude = value;
  return true;
}

int64_t parse_integer(Parser *p) {
  bool negative = take_token(p, '-');
  uint64_t magnitude = 0;
  if (at(p, TOKEN_INTEGER) && !integer_magnitude(token_text(p), &magnitude))
    fail_at(p, token_span(p), "this integer needs more than 64 bits");
  expect_token(p, TOKEN_INTEGER);
  return (int64_t)(negative ? -magnitude : magnitude);
}

static Str unescape(Parser *p, Str text) {
  if (!memchr(text.data, '\\', text.size))
    return text;
  char *plain = arena_alloc(p->scratch, text.size);
  size_t size = 0;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (c == '\\' && i + 1 < text.size) {
      c = text.data[++i];
      if (mlir_hex_digit(c) >= 0 && i + 1 < text.size && mlir_hex_digit(text.data[i + 1]) >= 0)
        c = (char)(mlir_hex_digit(c) * 16 + mlir_hex_digit(text.data[++i]));
      else if (c == 'n' || c == 't')
        c = c == 'n' ? '\n' : '\t';
    }
    plain[size++] = c;
  }
  return (Str){plain, size};
}

Str token_content(Parser *p) {
  Str text = token_text(p);
  if (!at(p, TOKEN_STRING) && !at(p, TOKEN_SYMBOL))
    return text;
  text = str_from(text, at(p, TOKEN_SYMBOL));
  return text.data[0] == '"' ? unescape(p, (Str){text.data + 1, text.size - 2}) : text;
}

Name token_name(Parser *p) {
  Str text = token_text(p);
  return name_in((unsigned char)text.data[0],
                 at(p, TOKEN_SYMBOL) ? token_content(p) : str_from(text, 1));
}

void parser_mention(Parser *p, NameKind kind, Name name, Span span, unsigned flags) {
  scratch_push(p, &p->mentions, (ParsedMention){name, span, flags, kind});
}

const Term *pop_term(Parser *p, Term node, uint32_t term_base, uint32_t number_base) {
  node.child_count = p->terms.count - term_base;
  node.number_count = p->numbers.count - number_base;
  node.children = node.child_count ? p->terms.items + term_base : NULL;
  node.numbers = node.number_count ? p->numbers.items + number_base : NULL;
  p->terms.count = term_base;
  p->numbers.count = number_base;
  return p->failed ? NULL : term_make(p->pool, &node);
}
