// Reads the operands of terminators, phis, calls and exception pads.

#include "languages/llvm/parser.h"

static void read_edge(Parser *p) {
  ll_expect_word(p, "label");
  ll_block(p, REF_EDGE);
}

static void read_edge_list(Parser *p) {
  ll_expect(p, '[');
  if (p->token.kind != ']') {
    do
      read_edge(p);
    while (ll_accept(p, ','));
  }
  ll_close_list(p, ']');
}

const Term *ll_read_nothing(Parser *p) {
  return ll_plain_type(p, LT_VOID);
}

const Term *ll_read_return(Parser *p) {
  p->subject = ll_type(p).type;
  if (!term_is(p->subject, LT_VOID))
    ll_value(p, p->subject, 0);
  return ll_read_nothing(p);
}

const Term *ll_read_branch(Parser *p) {
  if (!ll_at_word(p, "label")) {
    ll_value(p, ll_type_for(p, RULE_CONDITION).type, 0);
    ll_expect(p, ',');
    read_edge(p);
    ll_expect(p, ',');
  }
  read_edge(p);
  return ll_read_nothing(p);
}

// Equal for two spellings of one integer, as `255` and `-1` are in `i8`.
static uint64_t case_key(Str text, const Term *type) {
  bool negative = text.data[0] == '-';
  uint64_t number = llvm_number(str_from(text, negative));
  if (!term_is(type, LT_INTEGER) || llvm_size(type) > 64 || !is_digit(text.data[negative]) ||
      number == UINT64_MAX)
    return hash_str(text) | 1;
  return hash_combine(0, (negative ? -number : number) << (64 - llvm_size(type))) | 1;
}

static void read_case(Parser *p, const Term *type, Map *seen) {
  Typed typed = ll_type(p);
  ll_require(p, RULE_SAME, typed, type);
  uint32_t start = p->token.span.start;
  if (p->token.kind == LEX_LOCAL)
    ll_report(p, DIAG_INVALID_CONSTANT, p->token.span, "a case is a constant integer");
  ll_value(p, typed.type, 0);
  Span span = ll_since(p, start);
  if (!p->failed && map_insert(seen, case_key(ll_text(p, span), type))->number++)
    ll_report(p, DIAG_OPERATION_RULE, span, "the switch has this case already");
  ll_expect(p, ',');
  read_edge(p);
}

const Term *ll_read_switch(Parser *p) {
  const Term *type = ll_type_for(p, RULE_INTEGER).type;
  ll_value(p, type, 0);
  ll_expect(p, ',');
  read_edge(p);
  ll_expect(p, '[');
  Map seen = {0};
  while (ll_at_type(p))
    read_case(p, type, &seen);
  map_free(&seen);
  ll_expect(p, ']');
  return ll_read_nothing(p);
}

const Term *ll_read_indirect_branch(Parser *p) {
  ll_value(p, ll_type_for(p, RULE_POINTER).type, 0);
  ll_expect(p, ',');
  read_edge_list(p);
  return ll_read_nothing(p);
}

const Term *ll_read_resume(Parser *p) {
  ll_operand(p, 0);
  return ll_read_nothing(p);
}

const Term *ll_read_phi(Parser *p) {
  const Term *type = ll_type_for(p, RULE_VALUE).type;
  if (p->token.kind != '[')
    return type;
  do {
    ll_expect(p, '[');
    ll_value(p, type, REF_INCOMING);
    ll_expect(p, ',');
    ll_block(p, REF_PREDECESSOR);
    ll_expect(p, ']');
  } while (ll_more_operands(p));
  return type;
}

typedef enum { CALLEE_PLAIN, CALLEE_INTRINSIC, CALLEE_MARKER } Callee;

static Callee read_callee(Parser *p) {
  if (p->token.kind != LEX_GLOBAL) {
    // The address space of functions is the data layout's, so the pointer's type is not known.
    ll_value(p, NULL, 0);
    return CALLEE_PLAIN;
  }
  Str name = ll_text(p, p->token.span);
  Ref *callee = ll_reference(p, NAME_SYMBOL, SPACE_GLOBAL, NULL);
  callee->flags = REF_CALLEE;
  if (!llvm_is_intrinsic(name))
    return CALLEE_PLAIN;
  callee->flags |= REF_OPTIONAL; // LLVM declares it itself
  if (str_starts_with(name, "@llvm.lifetime.") || str_starts_with(name, "@llvm.dbg."))
    return CALLEE_MARKER;
  // Like those two, these have older forms that LLVM rewrites as it reads them.
  if (!str_starts_with(name, "@llvm.x86.") && !str_starts_with(name, "@llvm.experimental.vector."))
    p->fact_flags |= LLVM_INTRINSIC;
  return CALLEE_INTRINSIC;
}

// `signature` is NULL unless the call spells it out. Leaves the arguments' types on the stack.
static void read_arguments(Parser *p, const Term *signature, Callee callee) {
  uint32_t start = p->token.span.start;
  uint32_t count = 0;
  ll_expect(p, '(');
  if (p->token.kind != ')') {
    do {
      if (p->fact_flags & LLVM_MUST_TAIL && ll_accept(p, LEX_ELLIPSIS))
        break;
      Typed argument = ll_type_for(p, RULE_VALUE);
      ll_require(p, RULE_SAME, argument, term_child(signature, ++count));
      if (callee == CALLEE_PLAIN && term_is(argument.type, LT_METADATA))
        ll_report(p, DIAG_OPERATION_RULE, argument.span, "only an intrinsic can take metadata");
      vec_push(&p->types, argument.type);
      ll_attributes(p);
      ll_value(p, argument.type, REF_CALL_ARGUMENT | (callee == CALLEE_MARKER ? REF_MARKER : 0));
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, ')');
  uint32_t wanted = signature ? signature->child_count - 1 : count;
  if (count < wanted || (count > wanted && !llvm_size(signature)))
    ll_report(p, DIAG_CALL_SIGNATURE, ll_since(p, start),
              arena_format(build_scratch(p->builder),
                           "the type of this call has %u parameter%s, but it passes %u", wanted,
                           wanted == 1 ? "" : "s", count));
}

static void read_operand_list(Parser *p, char opener, char closer) {
  ll_expect(p, opener);
  if (p->token.kind != (unsigned char)closer) {
    do
      ll_operand(p, 0);
    while (ll_accept(p, ','));
  }
  ll_close_list(p, closer);
}

static void read_bundles(Parser *p) {
  if (!ll_accept(p, '['))
    return;
  do {
    ll_expect_string(p);
    read_operand_list(p, '(', ')');
  } while (ll_accept(p, ','));
  ll_close_list(p, ']');
}

const Term *ll_read_call(Parser *p) {
  ll_calling_convention(p);
  ll_attributes(p);
  ll_address_space(p);
  const Term *type = ll_type(p).type;
  const Term *signature = term_is(type, LT_FUNCTION) ? type : NULL;
  const Term *result = signature ? signature->children[0] : type;
  Callee callee = read_callee(p);
  uint32_t base = p->types.count;
  vec_push(&p->types, result);
  read_arguments(p, signature, callee);
  if (p->fact_flags & LLVM_INTRINSIC)
    p->subject = signature ? signature : ll_pop_function(p, base, false);
  p->types.count = base;
  ll_function_attributes(p);
  read_bundles(p);
  return result;
}

const Term *ll_read_invoke(Parser *p) {
  const Term *result = ll_read_call(p);
  ll_expect_word(p, "to");
  read_edge(p);
  ll_expect_word(p, "unwind");
  read_edge(p);
  return result;
}

const Term *ll_read_call_branch(Parser *p) {
  const Term *result = ll_read_call(p);
  ll_expect_word(p, "to");
  read_edge(p);
  read_edge_list(p);
  return result;
}

const Term *ll_read_landing_pad(Parser *p) {
  const Term *type = ll_type_for(p, RULE_VALUE).type;
  bool has_clause = ll_accept_word(p, "cleanup");
  for (; ll_accept_one_of(p, "catch filter"); has_clause = true)
    ll_constant_operand(p);
  if (!has_clause)
    ll_report(p, DIAG_OPERATION_RULE, p->op->name,
              "a landing pad needs 'cleanup', 'catch' or 'filter'");
  return type;
}

static void read_pad(Parser *p, const char *preposition) {
  ll_expect_word(p, preposition);
  if (p->token.kind == LEX_LOCAL)
    ll_reference(p, NAME_VALUE, SPACE_LOCAL, NULL)->role = ROLE_PAD;
  else if (p->opcode == LL_CLEANUPPAD || p->opcode == LL_CATCHSWITCH)
    ll_expect_word(p, "none");
  else
    ll_fail(p, "an exception pad");
}

static void read_unwind_target(Parser *p) {
  ll_expect_word(p, "unwind");
  if (ll_accept_word(p, "to"))
    ll_expect_word(p, "caller");
  else
    read_edge(p);
}

const Term *ll_read_funclet_pad(Parser *p) {
  read_pad(p, "within");
  read_operand_list(p, '[', ']');
  return ll_plain_type(p, LT_TOKEN);
}

const Term *ll_read_catch_switch(Parser *p) {
  read_pad(p, "within");
  read_edge_list(p);
  read_unwind_target(p);
  return ll_plain_type(p, LT_TOKEN);
}

const Term *ll_read_catch_return(Parser *p) {
  read_pad(p, "from");
  ll_expect_word(p, "to");
  read_edge(p);
  return ll_read_nothing(p);
}

const Term *ll_read_cleanup_return(Parser *p) {
  read_pad(p, "from");
  read_unwind_target(p);
  return ll_read_nothing(p);
}
