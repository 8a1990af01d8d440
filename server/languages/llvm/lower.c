// Lowers a statement of the syntax tree, which may hold several of LLVM's, and recovers from
// errors.

#include "languages/llvm/hooks.h"
#include "languages/llvm/parser.h"

typedef enum {
  FORM_UNKNOWN,
  FORM_USE_LIST,
  // Of a body.
  FORM_LABEL,
  FORM_INSTRUCTION,
  FORM_DEBUG_RECORD,
  // Of the top level.
  FORM_FUNCTION,
  FORM_GLOBAL,
  FORM_TYPE,
  FORM_METADATA,
  FORM_DIRECTIVE,
} Form;

static bool belongs_in_body(Form form) {
  return form >= FORM_LABEL && form <= FORM_DEBUG_RECORD;
}

static bool belongs_at_top(Form form) {
  return form >= FORM_FUNCTION;
}

// At the top level, a broken definition of a local name is more likely that of a type.
static bool defines_type(const Parser *p, Context context) {
  Lexer lexer = p->lexer;
  Token token;
  llvm_lex(&lexer, &token);
  if (token.kind == '=')
    llvm_lex(&lexer, &token);
  if (context == CONTEXT_TOP)
    return token.word_class != WORD_OPCODE && token.word_class != WORD_TAIL;
  return token.kind == LEX_WORD && str_is(ll_text(p, token.span), "type");
}

static Form form_of_word(const Parser *p) {
  if (p->token.word_class == WORD_OPCODE || p->token.word_class == WORD_TAIL)
    return FORM_INSTRUCTION;
  if (p->token.word_class == WORD_ENTITY)
    return ll_at_word(p, "define") || ll_at_word(p, "declare") ? FORM_FUNCTION : FORM_DIRECTIVE;
  return ll_at_word(p, "uselistorder") || ll_at_word(p, "uselistorder_bb") ? FORM_USE_LIST
                                                                           : FORM_UNKNOWN;
}

static Form form_of(const Parser *p, Context context) {
  switch (p->token.kind) {
  case LEX_LOCAL:
    return context != CONTEXT_LLVM_BODY && defines_type(p, context) ? FORM_TYPE : FORM_INSTRUCTION;
  case LEX_WORD:
    return form_of_word(p);
  case LEX_KEY:
    return FORM_LABEL;
  case LEX_RECORD:
    return FORM_DEBUG_RECORD;
  case LEX_GLOBAL:
    return FORM_GLOBAL;
  case LEX_METADATA:
  case LEX_METADATA_NAME:
    return FORM_METADATA;
  case LEX_COMDAT:
  case LEX_SUMMARY:
    return FORM_DIRECTIVE;
  default:
    return FORM_UNKNOWN;
  }
}

// More on the same line is either another statement or a slip in this one.
static bool at_statement_end(const Parser *p) {
  if (p->token.kind == LEX_END || p->token.starts_line || p->op->code == LL_LABEL)
    return true;
  if (p->token.kind == LEX_WORD)
    return form_of_word(p) != FORM_UNKNOWN;
  return p->token.kind == LEX_KEY || p->token.kind == LEX_RECORD || ll_peek(p).kind == '=';
}

static void read_label(Parser *p) {
  Span span = ll_advance(p);
  span.end--;
  p->op->code = LL_LABEL;
  p->op->flags = OP_LABEL;
  p->op->name = span;
  build_def(p->builder, NAME_BLOCK, llvm_name(SPACE_LOCAL, ll_text(p, span)), span, NULL);
}

static void read_unknown(Parser *p, Context context) {
  bool in_body = context == CONTEXT_LLVM_BODY;
  Span span = p->token.span;
  Token next = ll_peek(p);
  p->op->flags = OP_UNKNOWN;
  // It may be a label without its colon. Defining it as a value excuses the branches to it, and
  // claims no edges.
  if (in_body && (next.kind == LEX_END || next.starts_line))
    build_def(p->builder, NAME_VALUE, llvm_name(SPACE_LOCAL, ll_text(p, span)), span, NULL)->flags =
        DEF_REPEATABLE;
  ll_fail(p, in_body ? "an instruction or a label" : "a definition or declaration");
}

static void read_form(Parser *p, Form form, Context context, const Body *body) {
  switch (form) {
  case FORM_INSTRUCTION:
    ll_instruction(p);
    break;
  case FORM_METADATA:
    ll_metadata_definition(p);
    break;
  case FORM_LABEL:
    read_label(p);
    break;
  case FORM_DEBUG_RECORD:
    ll_debug_record(p);
    break;
  case FORM_FUNCTION:
    ll_function(p, body);
    break;
  case FORM_GLOBAL:
    ll_global(p);
    break;
  case FORM_TYPE:
    ll_type_definition(p);
    break;
  case FORM_DIRECTIVE:
    ll_directive(p);
    break;
  case FORM_USE_LIST:
    ll_use_list_order(p);
    break;
  default:
    read_unknown(p, context);
  }
  if (!at_statement_end(p))
    ll_fail(p, "the end of the statement");
}

static void start_op(Parser *p) {
  p->op = build_op(p->builder);
  p->op->span = p->op->name = p->token.span;
  p->subject = NULL;
  p->facts.count = p->ref_flags = 0;
  p->traits = (Traits){0};
  p->global_role = ROLE_NONE;
  p->problem.kind = p->warning.kind = NULL;
  p->only_constants = p->failed = false;
}

static const Term *gather_facts(Parser *p) {
  const Traits *traits = &p->traits;
  int64_t packed =
      traits->flags | (int64_t)traits->linkage << 32 | (int64_t)traits->convention << 40;
  if (!p->facts.count && !packed && !traits->comdat)
    return p->subject;
  int64_t numbers[] = {packed, (int64_t)traits->comdat, (int64_t)traits->link};
  vec_splice(&p->facts, 0, 0, 1);
  p->facts.items[0] = p->subject;
  return term_make(p->terms, &(Term){.kind = LT_FACTS,
                                     .numbers = numbers,
                                     .number_count = COUNT_OF(numbers),
                                     .children = p->facts.items,
                                     .child_count = p->facts.count});
}

// Leaves the operation's references for navigation, but lets no error follow from them.
static void distrust_references(Parser *p, unsigned kept_flags) {
  uint32_t count;
  Ref *refs = build_refs(p->builder, &count);
  EACH (ref, refs, count) {
    ref->type = NULL;
    ref->flags &= kept_flags | REF_NESTED;
    ref->flags |= REF_OPTIONAL | (ref->flags & REF_EDGE ? 0 : REF_UNORDERED);
  }
}

static void seek(Parser *p, uint32_t offset) {
  p->lexer.at = offset;
  llvm_lex(&p->lexer, &p->token);
}

// Starts the operation again, with nothing that was read so far.
static void salvage_function(Parser *p, BuildMark mark, const Body *body) {
  mark.ops++;
  build_rewind(p->builder, mark);
  seek(p, p->op->span.start);
  ll_salvage_function(p, body);
}

// `%name add ...`: without its `=`, the line was not cut off as a statement of its own.
static bool at_lost_assignment(const Parser *p) {
  return p->token.starts_line && p->token.kind == LEX_LOCAL && ll_peek(p).word_class == WORD_OPCODE;
}

static void recover(Parser *p, Form form, BuildMark mark, Context context, const Body *body) {
  if (form == FORM_FUNCTION || body) {
    salvage_function(p, mark, body);
  } else {
    bool in_body = context != CONTEXT_TOP && !belongs_at_top(form);
    for (p->token = p->culprit; p->token.kind != LEX_END && !(in_body && at_lost_assignment(p));)
      ll_mention(p, in_body);
  }
  uint32_t count;
  Def *defs = build_defs(p->builder, &count);
  EACH (def, defs, count)
    def->type = NULL;
  distrust_references(p, REF_EDGE | REF_CALLEE);
  p->op->flags = (p->op->flags & ~(OP_PURE | OP_SLOT | OP_LOAD | OP_STORE)) | OP_BROKEN;
}

// An instruction outside a function, as in the snapshot of a loop, has no control flow. So a label
// there starts no block, and is a name like any other.
static void detach(Parser *p) {
  p->op->flags &= OP_BROKEN;
  p->op->code = LL_NONE;
  p->op->is_exceptional = false;
  distrust_references(p, REF_CALLEE);
  uint32_t count;
  Def *defs = build_defs(p->builder, &count);
  EACH (def, defs, count)
    def->kind = NAME_VALUE;
  Ref *refs = build_refs(p->builder, &count);
  EACH (ref, refs, count)
    ref->kind = ref->kind == NAME_BLOCK ? NAME_VALUE : ref->kind;
}

static void allow_repetition(Parser *p) {
  uint32_t count;
  Def *defs = build_defs(p->builder, &count);
  EACH (def, defs, count)
    def->flags |= DEF_REPEATABLE;
}

static void skip_log_line(Parser *p, BuildMark mark, uint32_t start) {
  build_rewind(p->builder, mark);
  const char *text = p->lexer.text;
  while (start < p->lexer.end && !is_line_break(text[start]))
    start++;
  seek(p, start);
}

// Whether the text at the top level of a log is something other than IR.
static bool is_log_line(const Parser *p, Form form, const Body *body) {
  if (form == FORM_LABEL)
    return p->token.kind != LEX_END && !p->token.starts_line;
  return p->failed && !body && (!belongs_at_top(form) || form == FORM_DIRECTIVE);
}

static void check_place(Parser *p, Form form, Context context) {
  if (context == CONTEXT_TOP && belongs_in_body(form))
    ll_report(p, DIAG_PLACEMENT, p->op->name, "this must be inside a function");
  else if (context == CONTEXT_LLVM_BODY && belongs_at_top(form))
    ll_report(p, DIAG_PLACEMENT, p->op->name, "this cannot be inside a function");
}

static void lower_op(Parser *p, Context context, const Statement *statement) {
  const Body *body = statement->body_count ? statement->bodies : NULL;
  BuildMark mark = build_mark(p->builder);
  Form form = form_of(p, context);
  start_op(p);
  Op *op = p->op;
  read_form(p, form, context, body);
  if (context == CONTEXT_LOG_TOP && is_log_line(p, form, body)) {
    skip_log_line(p, mark, op->span.start);
    return;
  }
  check_place(p, form, context);

  if (p->failed)
    recover(p, form, mark, context, body);
  else
    op->facts = gather_facts(p);
  bool in_log = context == CONTEXT_LOG_TOP;
  const Problem *problem = p->problem.kind ? &p->problem : &p->warning;
  if (problem->kind && !(in_log && belongs_in_body(form)))
    build_report(p->builder, problem->kind, problem->span, "%s", problem->message);
  bool took_body = body && build_mark(p->builder).regions > mark.regions;
  op->span.end = took_body && body->closed ? statement->span.end : p->previous.end;
  bool is_stray = belongs_in_body(form) && (in_log || context == CONTEXT_TOP);
  // The compiler's own output may follow the last snapshot of a log, and define its names again.
  if (is_stray || in_log)
    allow_repetition(p);
  if (is_stray)
    detach(p);
  else if (op->flags & OP_TERMINATOR && context == CONTEXT_LLVM_BODY)
    build_implicit_block(p->builder);
}

static CommonTypes *common_types(Builder *builder) {
  void **memo = build_memo(builder);
  if (!*memo) {
    llvm_keywords_prepare();
    *memo = ARENA_NEW(build_scratch(builder), CommonTypes, 1);
  }
  return *memo;
}

void llvm_lower(Builder *builder, const Statement *statement) {
  uint32_t end = statement->body_count ? statement->bodies[0].inner.start : statement->span.end;
  Parser parser = {.builder = builder,
                   .terms = build_terms(builder),
                   .common = common_types(builder),
                   .lexer = {build_text(builder).data, 0, end}};
  Context context = build_context(builder);
  for (seek(&parser, statement->span.start); parser.token.kind != LEX_END;)
    lower_op(&parser, context, statement);
  vec_free(&parser.types);
  vec_free(&parser.numbers);
  vec_free(&parser.items);
  vec_free(&parser.facts);
}
