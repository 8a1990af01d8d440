#include "languages/mlir/registry/expression.h"

#include "base/vec.h"
#include "languages/mlir/terms/parser.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_DEPTH = 64 };

typedef enum { TAKES_NOTHING, TAKES_CONDITION, TAKES_RANGES, TAKES_PARTS, TAKES_TRANSFORM } Takes;

static const struct {
  const char *spelling;
  Takes takes;
  const char *phrase;
} WORDS[] = {
#define DEFINE_WORD(name, spelling, takes, phrase) {spelling, TAKES_##takes, phrase},
    EXPRESSION_WORDS(DEFINE_WORD)
#undef DEFINE_WORD
};

typedef VEC(Expr) Exprs;

typedef struct {
  TermPool *pool;
  Str rest;
  ExprSort sort;
  const OpInfo *op;
  Buffer *error;
  unsigned depth;
} Reader;

static bool fail(Reader *reader, const char *expected, Str at) {
  buffer_format(reader->error, "expected %s ", expected);
  if (at.size)
    buffer_format(reader->error, "at `%.*s`", at.size > 30 ? 30 : (int)at.size, at.data);
  else
    buffer_add_string(reader->error, "at the end");
  return false;
}

static bool accept(Reader *reader, const char *token) {
  while (reader->rest.size && isspace((unsigned char)reader->rest.data[0]))
    reader->rest = str_from(reader->rest, 1);
  if (!str_starts_with(reader->rest, token))
    return false;
  reader->rest = str_from(reader->rest, strlen(token));
  return true;
}

static Str read_word(Reader *reader) {
  accept(reader, "");
  Str word = {reader->rest.data, 0};
  while (word.size < reader->rest.size &&
         (isalnum((unsigned char)word.data[word.size]) || word.data[word.size] == '_' ||
          word.data[word.size] == '.'))
    word.size++;
  reader->rest = str_from(reader->rest, word.size);
  return word;
}

static bool read_number(Reader *reader, int64_t *number) {
  bool negative = accept(reader, "-");
  Str digits = {reader->rest.data, 0};
  while (digits.size < reader->rest.size && isdigit((unsigned char)digits.data[digits.size]))
    digits.size++;
  uint64_t magnitude = 0;
  if (!digits.size || !integer_magnitude(digits, &magnitude) ||
      magnitude > (uint64_t)INT64_MAX + negative)
    return false;
  reader->rest = str_from(reader->rest, digits.size);
  *number = (int64_t)(negative ? -magnitude : magnitude);
  return true;
}

static bool read_range(Reader *reader, Expr *range) {
  *range = (Expr){.kind = EXPR_RANGE, .least = INT64_MIN, .most = INT64_MAX};
  bool bounded = read_number(reader, &range->least);
  if (accept(reader, ".."))
    bounded |= read_number(reader, &range->most);
  else
    range->most = range->least;
  return bounded || fail(reader, "a number", reader->rest);
}

static bool read_part(Reader *reader, Expr *expr) {
  Str at = reader->rest;
  *expr = (Expr){.kind = EXPR_PART};
  if (accept(reader, "$")) {
    expr->text = read_word(reader);
    if (op_info_part(reader->op, expr->text, &expr->part) && expr->part.kind <= PART_ATTRIBUTE)
      return true;
  }
  return fail(reader, "an operand, result or attribute", at);
}

typedef bool ReadItem(Reader *reader, Expr *item);

// With no separator, it reads one item.
static bool read_list(Reader *reader, ReadItem *read, const char *separator, Expr *parent) {
  if (reader->depth == MOST_DEPTH)
    return fail(reader, "less nesting", reader->rest);
  reader->depth++;
  Exprs items = {0};
  bool good;
  do {
    Expr item = {0};
    good = read(reader, &item);
    vec_push(&items, item);
  } while (good && separator && accept(reader, separator));
  parent->arguments = arena_copy(&reader->pool->arena, items.items, items.count * sizeof(Expr));
  parent->argument_count = items.count;
  vec_free(&items);
  reader->depth--;
  return good;
}

static bool read_alternatives(Reader *reader, Expr *expr);
static bool read_primary(Reader *reader, Expr *expr);

static bool read_arguments(Reader *reader, Takes takes, Expr *expr) {
  if (takes == TAKES_NOTHING)
    return true;
  if (!accept(reader, "("))
    return takes == TAKES_TRANSFORM || fail(reader, "`(`", reader->rest);
  bool good = takes == TAKES_RANGES      ? read_list(reader, read_range, ",", expr)
              : takes == TAKES_PARTS     ? read_list(reader, read_part, ",", expr)
              : takes == TAKES_TRANSFORM ? read_list(reader, read_primary, NULL, expr)
                                         : read_list(reader, read_alternatives, NULL, expr);
  return good && (accept(reader, ")") || fail(reader, "`)`", reader->rest));
}

static ExprSort sort_of(Takes takes) {
  return takes == TAKES_PARTS       ? SORT_OP_CONDITION
         : takes == TAKES_TRANSFORM ? SORT_TRANSFORM
                                    : SORT_CONSTRAINT;
}

static bool read_primary(Reader *reader, Expr *expr) {
  bool constraint = reader->sort == SORT_CONSTRAINT;
  if (constraint && accept(reader, "("))
    return read_alternatives(reader, expr) &&
           (accept(reader, ")") || fail(reader, "`)`", reader->rest));
  if (reader->sort != SORT_OP_CONDITION && accept(reader, "!")) {
    *expr = (Expr){.kind = EXPR_DIALECT_TYPE, .text = read_word(reader)};
    return constraint || read_arguments(reader, TAKES_TRANSFORM, expr);
  }
  if (constraint && accept(reader, "#")) {
    *expr = (Expr){.kind = EXPR_DIALECT_ATTRIBUTE, .text = read_word(reader)};
    return true;
  }
  Str at = reader->rest;
  *expr = (Expr){.kind = EXPR_EXACTLY, .text = read_word(reader)};
  for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
    if (str_is(expr->text, WORDS[i].spelling) && sort_of(WORDS[i].takes) == reader->sort) {
      expr->kind = (ExprKind)i;
      return read_arguments(reader, WORDS[i].takes, expr);
    }
  }
  if (constraint && (expr->type = mlir_type_from_text(reader->pool, expr->text)))
    return true;
  return fail(reader, reader->sort == SORT_TRANSFORM ? "a transform" : "a condition", at);
}

static bool read_joined(Reader *reader, ReadItem *read, ExprKind kind, Expr *expr) {
  *expr = (Expr){.kind = kind};
  bool good = read_list(reader, read, kind == EXPR_OR ? "|" : "&", expr);
  if (expr->argument_count == 1)
    *expr = expr->arguments[0];
  return good;
}

static bool read_conjunction(Reader *reader, Expr *expr) {
  return read_joined(reader, read_primary, EXPR_AND, expr);
}

static bool read_alternatives(Reader *reader, Expr *expr) {
  return read_joined(reader, read_conjunction, EXPR_OR, expr);
}

const Expr *expr_parse(TermPool *pool, Str text, ExprSort sort, const OpInfo *op, Buffer *error) {
  Reader reader = {.pool = pool, .rest = text, .sort = sort, .op = op, .error = error};
  Expr *expr = ARENA_NEW(&pool->arena, Expr, 1);
  if (!(sort == SORT_CONSTRAINT ? read_alternatives : read_primary)(&reader, expr))
    return NULL;
  accept(&reader, "");
  return !reader.rest.size || fail(&reader, "the end", reader.rest) ? expr : NULL;
}

static void describe_range(const Expr *range, Buffer *out) {
  if (range->least == range->most)
    buffer_format(out, "%" PRId64, range->least);
  else if (range->most == INT64_MAX)
    buffer_format(out, "%" PRId64 " or more", range->least);
  else if (range->least == INT64_MIN)
    buffer_format(out, "%" PRId64 " or less", range->most);
  else
    buffer_format(out, "%" PRId64 " to %" PRId64, range->least, range->most);
}

static void describe_list(const Expr *expr, const char *between, const char *last, Buffer *out) {
  for (uint32_t i = 0; i < expr->argument_count; i++) {
    if (i)
      buffer_add_string(out, i + 1 == expr->argument_count ? last : between);
    expr_describe(&expr->arguments[i], out);
  }
}

static void describe_nested(const Expr *expr, Buffer *out) {
  bool several = expr->kind == EXPR_OR;
  buffer_add_string(out, several ? "(" : "");
  expr_describe(expr, out);
  buffer_add_string(out, several ? ")" : "");
}

// Whether its phrase goes behind a noun.
static bool is_modifier(const Expr *expr) {
  if (expr->kind == EXPR_OR || expr->kind == EXPR_AND)
    return is_modifier(expr->arguments);
  return expr->kind >= EXPR_RANKED && expr->kind <= EXPR_SHAPE;
}

static void describe_conjunction(const Expr *expr, Buffer *out) {
  EACH (argument, expr->arguments, expr->argument_count) {
    if (argument != expr->arguments)
      buffer_add_string(out, is_modifier(argument) ? " " : " and ");
    describe_nested(argument, out);
  }
}

static void describe_word(const Expr *expr, Buffer *out) {
  Takes takes = WORDS[expr->kind].takes;
  buffer_add_string(out, WORDS[expr->kind].phrase);
  if (takes == TAKES_CONDITION) {
    buffer_add_char(out, ' ');
    describe_nested(expr->arguments, out);
  } else if (takes == TAKES_RANGES) {
    bool shape = expr->kind == EXPR_SHAPE;
    buffer_add_char(out, ' ');
    describe_list(expr, shape ? "x" : ", ", shape ? "x" : " or ", out);
  }
}

void expr_describe(const Expr *expr, Buffer *out) {
  switch (expr->kind) {
  case EXPR_OR:
    describe_list(expr, ", ", " or ", out);
    break;
  case EXPR_AND:
    describe_conjunction(expr, out);
    break;
  case EXPR_RANGE:
    describe_range(expr, out);
    break;
  case EXPR_DIALECT_TYPE:
  case EXPR_DIALECT_ATTRIBUTE:
    buffer_format(out, "%c%.*s", expr->kind == EXPR_DIALECT_TYPE ? '!' : '#', STR_ARG(expr->text));
    break;
  case EXPR_EXACTLY:
  case EXPR_PART:
    buffer_add(out, expr->text);
    break;
  default:
    describe_word(expr, out);
  }
}
