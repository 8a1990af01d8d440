// A statement of the grammar may hold several of MLIR's: operations, labels, alias definitions and
// the file's metadata.

#include "languages/mlir/parse/lower.h"

#include "languages/mlir/parse/context.h"
#include "languages/mlir/parse/statements.h"

void report_failure(Parser *p, Failure failure) {
  const Lexer *lexer = &p->lexer;
  if (!failure.kind)
    return;
  const Body *last = p->op->regions.count && lexer->bodies_end ? lexer->bodies_end - 1 : NULL;
  if (!last || last->closed || failure.span.end < last->inner.start)
    build_report(p->builder, failure.kind, failure.span, "%s", failure.message);
}

void skip_line(Parser *p) {
  do
    skip_token(p);
  while (!at(p, TOKEN_END) && !p->lexer.token.starts_line);
}

static bool at_next_statement(Parser *p) {
  return at(p, TOKEN_END) || (p->lexer.token.starts_line && at_statement(p));
}

// Reads again from `start`, for the names alone, and reports the failure.
static void salvage(Parser *p, Op *op, const Checkpoint *start) {
  Failure failure = p->failure;
  backtrack(p, start);
  restart_draft(p, NULL, MLIR_FORM_NONE);
  while (!at_next_statement(p)) {
    parser_mention_loosely(p);
    if (at(p, TOKEN_VALUE) && op->flags & OP_LABEL)
      op_argument(p, NULL);
    else
      skip_token(p);
  }
  if (failure.span.start >= p->lexer.previous.end)
    failure.span = p->lexer.previous;
  op->flags |= OP_BROKEN;
  report_failure(p, failure);
}

static Op *start_statement(Parser *p, unsigned flags) {
  Op *op = build_op(p->builder);
  op->name = token_span(p);
  op->flags = flags;
  restart_draft(p, NULL, MLIR_FORM_NONE);
  return op;
}

static void finish_statement(Parser *p, Op *op) {
  op->span = span_since(p, op->name.start);
  commit_mentions(p);
}

static void lower_label(Parser *p) {
  Op *op = start_statement(p, OP_LABEL);
  build_def(p->builder, NAME_BLOCK, token_name(p), op->name, NULL);
  skip_token(p);
  Checkpoint start = checkpoint(p);
  if (at(p, '('))
    for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
      op_typed_argument(p, NULL);
  if (!expect_token(p, ':'))
    salvage(p, op, &start);
  VEC_EACH (argument, &p->op->arguments)
    build_def(p->builder, NAME_VALUE, argument->name, argument->span, argument->type)->flags =
        DEF_TYPE_WRITTEN;
  finish_statement(p, op);
}

static void lower_alias(Parser *p) {
  Op *op = start_statement(p, OP_TRIVIA);
  Name name = token_name(p);
  bool is_type = at(p, TOKEN_BANG);
  bool may_be_location = at_location_alias(p);
  if (memchr(token_text(p).data, '.', token_text(p).size))
    report_at(p, DIAG_SYNTAX, op->name, "the name of an alias must not hold a `.`");
  skip_token(p);
  Checkpoint start = checkpoint(p);
  expect_token(p, '=');
  if (is_type)
    take_word(p, "type"); // as MLIR 14 and older wrote it
  const Term *value = may_be_location ? parse_pretty_location(p) : NULL;
  if (!value)
    value = is_type ? parse_type(p) : parse_attribute(p);
  if (!at(p, TOKEN_END) && !p->lexer.token.starts_line && !at_statement(p))
    fail_expected(p, "the end of the definition");
  if (p->failed) {
    value = NULL;
    salvage(p, op, &start);
  }
  build_def(p->builder, NAME_ALIAS, name, op->name, value)->flags = top_level_flags(p);
  finish_statement(p, op);
}

// `key: {key: {key: value}}`, for sections, their owners and their resources.
static void read_resource_entry(Parser *p, int levels) {
  if (!take_token(p, TOKEN_WORD) && !take_token(p, TOKEN_STRING))
    fail_expected(p, "a name");
  expect_token(p, ':');
  if (!levels) {
    if (!take_token(p, TOKEN_STRING) && !take_word(p, "true") && !take_word(p, "false"))
      fail_expected(p, "a string, `true` or `false`");
  } else if (!take_token(p, TOKEN_REGION)) {
    for (bool more = list_open(p, '{', '}'); more; more = list_next(p, '}'))
      read_resource_entry(p, levels - 1);
  }
}

static void lower_metadata(Parser *p) {
  Op *op = start_statement(p, OP_TRIVIA | OP_HIDDEN);
  skip_token(p);
  Checkpoint start = checkpoint(p);
  expect_token(p, '-');
  if (lexer_char(&p->lexer, token_span(p).start) != '#')
    expect_token(p, '#');
  lexer_skip_to(&p->lexer, token_span(p).start + 1);
  for (bool more = !at(p, TOKEN_HASH); more; more = take_token(p, ','))
    read_resource_entry(p, 2);
  if (at(p, TOKEN_HASH) && str_is(token_text(p), "#-"))
    skip_token(p);
  else
    fail_expected(p, "`#-}`");
  if (!expect_token(p, '}'))
    salvage(p, op, &start);
  finish_statement(p, op);
}

// A dialect reads in C++ the attributes that TableGen does not list, such as `#stablehlo.bounds`.
static bool is_shorthand(const Parser *p, Str name) {
  size_t dot = str_find(name, STR("."));
  if (dot == STR_NOT_FOUND)
    return false;
  const DialectInfo *dialect =
      registry_dialect(build_environment(p->builder), (Str){name.data, dot});
  if (!dialect)
    return false;
  EACH (attribute, dialect->attributes, dialect->attribute_count)
    if (str_equal(attribute->name, str_from(name, dot + 1)))
      return false;
  return dialect->attribute_count;
}

static Lowering *lowering_of(Builder *builder) {
  void **memo = build_memo(builder);
  if (!*memo) {
    Lowering *lowering = ARENA_NEW(build_scratch(builder), Lowering, 1);
    lowering->parser.builder = builder;
    lowering->parser.pool = build_terms(builder);
    lowering->parser.scratch = build_scratch(builder);
    lowering->parser.is_shorthand = is_shorthand;
    lowering->parser.op = &lowering->draft;
    *memo = lowering;
  }
  return *memo;
}

void mlir_lower(Builder *builder, const Statement *statement) {
  Lowering *lowering = lowering_of(builder);
  Parser *p = &lowering->parser;
  lexer_start(&p->lexer, build_text(builder).data, statement);
  lowering->draft.indent = 0;
  while (!at(p, TOKEN_END)) {
    if (p->lexer.token.starts_line)
      lowering->draft.indent = lexer_indent(&p->lexer);
    bool is_alias = at(p, TOKEN_HASH) || at(p, TOKEN_BANG);
    if ((at(p, TOKEN_BLOCK) || (is_alias && !at_statement(p))) && in_log(p))
      skip_line(p);
    else if (at(p, TOKEN_BLOCK))
      lower_label(p);
    else if (is_alias && (at_statement(p) || build_context(builder) != CONTEXT_UNKNOWN))
      lower_alias(p);
    else if (at(p, '{') && !at_dictionary(p))
      lower_metadata(p);
    else
      lower_operation(lowering);
  }
}
