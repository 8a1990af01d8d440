// An operation: its results, its name, and the choice of how to read the rest.

#include "base/limits.h"
#include "languages/mlir/parse/context.h"
#include "languages/mlir/parse/statements.h"

static void push_result(Parser *p) {
  scratch_push(p, &p->op->results,
               (DraftName){.name = token_name(p), .span = token_span(p), .count = 1});
  skip_token(p);
}

static void read_result_count(Parser *p) {
  uint64_t count = 0;
  if (!at(p, TOKEN_INTEGER))
    fail_expected(p, "the number of results");
  else if (!integer_magnitude(token_text(p), &count) || count > LIMIT_RESULT_COUNT)
    fail_limit(p, token_span(p), "the number of results for one name", LIMIT_RESULT_COUNT);
  else if (!count)
    fail_at(p, token_span(p), "a name stands for at least one result");
  else
    vec_last(&p->op->results).count = count;
  skip_token(p);
}

static void read_results(Parser *p) {
  if (!at(p, TOKEN_VALUE))
    return;
  do {
    if (at(p, TOKEN_VALUE))
      push_result(p);
    else
      expect_token(p, TOKEN_VALUE);
    if (take_token(p, ':'))
      read_result_count(p);
  } while (take_token(p, ','));
  expect_token(p, '=');
}

// Defines every name before the operation's, with a count that no use exceeds if that is in doubt.
static void salvage_results(Parser *p) {
  OpDraft *draft = p->op;
  draft->results.count = 0;
  bool leads_with_name = at(p, TOKEN_VALUE);
  while (leads_with_name && !at(p, TOKEN_END) && !at(p, TOKEN_WORD) && !at(p, TOKEN_STRING) &&
         !at(p, TOKEN_REGION) && !take_token(p, '=')) {
    if (at(p, TOKEN_VALUE)) {
      push_result(p);
    } else {
      if (at(p, TOKEN_INTEGER) || at(p, ':'))
        vec_last(&draft->results).count = LIMIT_RESULT_COUNT;
      skip_token(p);
    }
    if (p->lexer.token.starts_line)
      break;
  }
}

// Any function-like operation most likely has the syntax of `func.func`.
static void guess_function(Parser *p) {
  op_function(p);
  if (!p->failed && !at(p, TOKEN_END) && !at_word(p, "loc"))
    give_up(p, "it is not written like `func.func`");
  p->failure.kind = NULL;
}

static void read_unknown_syntax(Parser *p) {
  give_up(p, "C++ reads its syntax");
}

static void refuse_custom_form(Parser *p) {
  fail_at(p, p->op->name, "`%s` has no custom syntax; write it in the generic form",
          p->op->info->name.data);
}

static void (*reader_of(const OpInfo *info))(Parser *) {
  if (info->hooks.read)
    return info->hooks.read;
  if (info->format)
    return read_format;
  if (!(info->traits & TRAIT_CUSTOM_SYNTAX))
    return refuse_custom_form;
  return info->traits & TRAIT_FUNCTION ? guess_function : read_unknown_syntax;
}

static bool has_dialect(Str name) {
  return memchr(name.data, '.', name.size);
}

static KnownName look_up(Lowering *lowering, Str name, bool generic) {
  Parser *p = &lowering->parser;
  KnownName *slot = &lowering->names[hash_str(name) % NAME_CACHE_SIZE];
  if (!has_dialect(name)) {
    const OpInfo *info = generic ? NULL : context_operation(p, name);
    return info ? look_up(lowering, info->name, generic) : (KnownName){.name = name};
  }
  if (!str_equal(slot->name, name)) {
    const OpInfo *info = registry_op(build_environment(p->builder), name);
    *slot = (KnownName){name, info, info ? reader_of(info) : NULL};
  }
  return *slot;
}

static void report_unknown(Parser *p, const DiagnosticKind *kind, const DialectInfo *dialect,
                           const OpInfo *nearest) {
  Span name = p->op->name;
  const char *advice =
      nearest ? arena_format(p->scratch, "; did you mean `%s`?", nearest->name.data) : "";
  Span plain = p->lexer.text[name.start] == '"' ? (Span){name.start + 1, name.end - 1} : name;
  report_at(p, kind, name, "the `%.*s` dialect has no operation `%s`%s", STR_ARG(dialect->name),
            show_text(p, plain), advice);
}

static void note_unknown_bare_name(Parser *p, Str name) {
  Context context = build_context(p->builder);
  const DialectInfo *dialect = context_dialect(p, context);
  if (context == CONTEXT_UNKNOWN || (dialect && dialect->open && !dialect->built_in))
    return;
  const OpInfo *nearest = NULL;
  if (dialect) {
    Str whole = str_of(
        arena_format(p->scratch, "%.*s.%s", STR_ARG(dialect->name), show_text(p, p->op->name)));
    nearest = dialect_nearest_op(dialect, whole);
  }
  if (nearest)
    report_unknown(p, DIAG_SYNTAX, dialect, nearest);
  else
    fail_at(p, p->op->name, "expected an operation, found `%s`",
            show_text(p, (Span){p->op->name.start, p->op->name.start + (uint32_t)name.size}));
}

// Projects add to `transform` under their own names, and not to a family of MLIR's such as
// `transform.apply_patterns.vector.*`.
static bool is_in_mlir_family(const DialectInfo *dialect, Str name) {
  enum { LEAST_DOTS = 3 };
  size_t family_size = 0;
  unsigned dots = 0;
  for (size_t i = 0; i < name.size; i++) {
    dots += name.data[i] == '.';
    family_size = name.data[i] == '.' ? i + 1 : family_size;
  }
  if (!dialect->built_in || dots < LEAST_DOTS)
    return false;
  EACH (op, dialect->ops, dialect->op_count)
    if (op->origin == ORIGIN_MLIR && str_common_prefix(op->name, name) >= family_size)
      return true;
  return false;
}

static void note_unknown(Parser *p, Str name, bool generic) {
  if (!has_dialect(name)) {
    if (!generic)
      note_unknown_bare_name(p, name);
    else if (!name.size)
      fail_at(p, p->op->name, "the name of an operation must not be empty");
    return;
  }
  Str prefix = {name.data, str_find(name, STR("."))};
  const DialectInfo *dialect = registry_dialect(build_environment(p->builder), prefix);
  if (!dialect || (dialect->open && !is_in_mlir_family(dialect, name)))
    return;
  uint32_t version = registry_mlir_version(build_environment(p->builder));
  if (dialect->built_in && version && version != BUILT_IN_MLIR_VERSION)
    return;
  const OpInfo *nearest = dialect_nearest_op(dialect, name);
  enum { SLIP_DISTANCE = 2 };
  bool is_slip = nearest && str_distance(nearest->name, name, SLIP_DISTANCE) <= SLIP_DISTANCE;
  p->op->is_new = dialect->built_in && !is_slip;
  bool is_sure = dialect->built_in && is_slip && is_mistyped(name, nearest->name);
  report_unknown(p, is_sure ? DIAG_MISTYPED_OPERATION : DIAG_UNKNOWN_OPERATION, dialect, nearest);
}

// What is left on the line, or is indented below it, belongs to the operation.
static void expect_end(Parser *p) {
  if (at(p, TOKEN_END) || (p->lexer.token.starts_line && lexer_indent(&p->lexer) <= p->op->indent &&
                           (at(p, TOKEN_WORD) || at(p, TOKEN_VALUE) || at(p, TOKEN_STRING))))
    return;
  if (!at_statement(p) && !at_outdented_label(p) &&
      !(p->lexer.token.starts_line && at(p, TOKEN_VALUE)) &&
      !(p->lexer.token.starts_line && in_log(p)))
    fail_expected(p, "the end of the operation");
}

static void read_exactly(Parser *p, const KnownName *known, bool generic) {
  restart_draft(p, known->info, generic ? MLIR_FORM_GENERIC : MLIR_FORM_CUSTOM);
  if (generic)
    read_generic(p);
  else
    known->read(p);
  p->op->location = parse_trailing_location(p);
  expect_end(p);
  if (!p->failed)
    infer_draft_types(p);
}

static void reread_heuristically(Parser *p, const Checkpoint *from, const OpInfo *info,
                                 bool broken) {
  backtrack(p, from);
  restart_draft(p, info, MLIR_FORM_HEURISTIC);
  p->op->broken = broken;
  read_heuristically(p, false);
}

// An operation that stops short runs into the next, and fails there. Its own end is the better
// place to say what is missing.
static Failure failure_within(Parser *p, const Checkpoint *from, const KnownName *known,
                              bool generic) {
  Failure failure = p->failure;
  reread_heuristically(p, from, known->info, true);
  uint32_t end = p->lexer.previous.end;
  if (failure.span.start < end)
    return failure;
  backtrack(p, from);
  p->lexer.end = end;
  if (token_span(p).start >= end)
    p->lexer.token.kind = TOKEN_END;
  p->op->broken = false;
  if (generic || known->info)
    read_exactly(p, known, generic);
  if (p->failed && p->failure.kind)
    return p->failure;
  failure.span = p->op->name;
  return failure;
}

// In `linalg.map { arith.addf {…} }`, what looks like a region holds just a name and attributes.
static bool is_payload(Parser *p) {
  if (!at_dictionary(p) || p->op->results.count)
    return false;
  Checkpoint start = checkpoint(p);
  if (!take_token(p, TOKEN_REGION))
    skip_brackets(p);
  bool is_alone = !p->failed && at(p, TOKEN_END);
  backtrack(p, &start);
  return is_alone && build_context(p->builder) == CONTEXT_UNKNOWN;
}

// Whether brackets, strings and builtin types are right, as they must be in any version's syntax.
static bool is_well_formed(Parser *p, const Checkpoint *from, const OpInfo *info) {
  reread_heuristically(p, from, info, false);
  return !p->failed;
}

static void excuse_doubtful_format(Parser *p, const OpInfo *info) {
  bool has_given_up = p->failed && !p->failure.kind;
  if (has_given_up || (p->failed && p->failure.kind == DIAG_LIMIT) ||
      !op_info_has_doubtful_format(info))
    return;
  p->failed = false;
  give_up(p, "it does not fit its format, which may not be all of its syntax");
}

// Returns why it is broken, if it is.
static Failure read_named(Lowering *lowering) {
  Parser *p = &lowering->parser;
  bool generic = at(p, TOKEN_STRING);
  KnownName known = look_up(lowering, token_content(p), generic);
  p->op->name = token_span(p);
  skip_token(p);
  Checkpoint body = checkpoint(p);
  if (!known.info)
    note_unknown(p, known.name, generic);
  body.built = build_mark(p->builder);
  bool is_readable = !p->failed && (generic || known.info) && !is_payload(p);
  if (is_readable)
    read_exactly(p, &known, generic);
  else
    give_up(p, "it is unknown, or just a name");
  if (!generic && known.info && (p->failed || p->op->broken))
    excuse_doubtful_format(p, known.info);
  if (p->failed && !p->failure.kind) {
    const char *reason = p->failure.message;
    reread_heuristically(p, &body, known.info, false);
    p->op->fallback_reason = is_readable ? reason : NULL;
  }
  if (!p->failed)
    return (Failure){0};
  Failure failure = failure_within(p, &body, &known, generic);
  if (failure.kind == DIAG_SYNTAX && !generic && is_well_formed(p, &body, known.info)) {
    failure.kind = DIAG_OPERATION_SYNTAX;
    p->op->is_new = fails_at_new_clause(p, body.lexer, failure, known.info);
  }
  reread_heuristically(p, &body, known.info, true);
  return failure;
}

// The braces of an unknown operation may hold any syntax, and not just operations.
static void read_free_text(Parser *p) {
  p->op->name = (Span){token_span(p).start, token_span(p).start};
  restart_draft(p, NULL, MLIR_FORM_HEURISTIC);
  p->op->broken = true; // so that nothing in it can fail
  read_heuristically(p, true);
  p->op->broken = false;
  VEC_EACH (operand, &p->op->operands)
    operand->flags = REF_OPTIONAL;
}

static Failure read_headless(Lowering *lowering, const Checkpoint *start) {
  Parser *p = &lowering->parser;
  if (p->op->results.count && p->lexer.token.starts_line)
    p->lexer.token.kind = TOKEN_END;
  fail_expected(p, "an operation");
  Failure failure = p->failure;
  backtrack(p, start);
  if (!at_damaged_results(p) && build_context(p->builder) == CONTEXT_UNKNOWN) {
    p->op->results.count = 0;
    read_free_text(p);
    return (Failure){0};
  }
  salvage_results(p);
  bool is_named = (at(p, TOKEN_WORD) || at(p, TOKEN_STRING)) && !p->lexer.token.starts_line;
  const OpInfo *info = is_named ? look_up(lowering, token_content(p), true).info : NULL;
  p->op->name = p->op->results.count && !is_named ? p->op->results.items[0].span : token_span(p);
  if (at(p, TOKEN_REGION) && !p->op->results.count)
    p->op->name.end = p->op->name.start + 1;
  else if (is_named || !p->op->results.count)
    skip_token(p);
  restart_draft(p, info, MLIR_FORM_HEURISTIC);
  p->op->broken = true;
  read_heuristically(p, at(p, TOKEN_REGION));
  if (failure.span.start >= p->lexer.previous.end)
    failure.span = p->op->name;
  return failure;
}

// A compiler's message quotes a line of the input, and points into it from below.
static bool is_quoted_line(const Parser *p) {
  return at(p, '^') && p->lexer.token.starts_line;
}

// Between the snapshots of a pass log stands whatever else the compiler printed. A pass runs on an
// operation with regions, of which only a declaration shows none.
static bool is_log_line(Parser *p, Failure failure) {
  const OpDraft *draft = p->op;
  if (!in_log(p))
    return false;
  if (!draft->info && !has_dialect(lexer_text(&p->lexer, draft->name)))
    return true;
  // The names in a declaration's signature make a region at its very end.
  bool has_body = draft->regions.count && draft->regions.items->inner.start < p->lexer.previous.end;
  return !has_body && (failure.kind || !draft->symbol.name || is_quoted_line(p));
}

// `%a =` may go on in the next line, unless that is no further in and makes no sense with it.
static Failure read_after_results(Lowering *lowering, const Checkpoint *start) {
  Parser *p = &lowering->parser;
  if (!at(p, TOKEN_WORD) && !at(p, TOKEN_STRING))
    return read_headless(lowering, start);
  if (!p->op->results.count || !p->lexer.token.starts_line ||
      lexer_indent(&p->lexer) > p->op->indent)
    return read_named(lowering);
  Checkpoint name = checkpoint(p);
  Failure failure = read_named(lowering);
  if (!p->op->broken)
    return failure;
  backtrack(p, &name);
  return read_headless(lowering, start);
}

void lower_operation(Lowering *lowering) {
  Parser *p = &lowering->parser;
  OpDraft *draft = p->op;
  Checkpoint before = checkpoint(p);
  Op *op = build_op(p->builder);
  Checkpoint start = before;
  start.built = build_mark(p->builder);
  draft->results.count = 0;
  draft->broken = draft->is_new = false;
  read_results(p);
  Failure failure = read_after_results(lowering, &start);
  if (is_log_line(p, failure)) {
    backtrack(p, &before);
    skip_line(p);
    return;
  }
  op->span = span_since(p, start.lexer.token.span.start);
  report_failure(p, failure);
  commit_draft(p, op);
}
