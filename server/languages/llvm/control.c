// Reads the operands of terminators, phis and exception pads.

#include "languages/llvm/parser.h"

void ll_edge(Parser *p) {
  ll_expect_word(p, "label");
  ll_block(p, REF_EDGE);
}

uint32_t ll_edge_list(Parser *p) {
  uint32_t count = 0;
  ll_expect(p, '[');
  if (p->token.kind != ']') {
    do {
      ll_edge(p);
      count++;
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, ']');
  return count;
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
    ll_edge(p);
    ll_expect(p, ',');
  }
  ll_edge(p);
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
  bool is_local = p->token.kind == LEX_LOCAL;
  Item value = ll_value(p, typed.type, 0);
  Span span = ll_since(p, start);
  if (is_local || value.kind == ITEM_UNDEFINED || value.kind == ITEM_POISON)
    ll_report(p, DIAG_INVALID_CONSTANT, span, "a case is a constant integer");
  if (!p->failed && map_insert(seen, case_key(ll_text(p, span), type))->number++)
    ll_report(p, DIAG_OPERATION_RULE, span, "the switch has this case already");
  ll_expect(p, ',');
  ll_edge(p);
}

const Term *ll_read_switch(Parser *p) {
  const Term *type = ll_type_for(p, RULE_INTEGER).type;
  ll_value(p, type, 0);
  ll_expect(p, ',');
  ll_edge(p);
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
  ll_edge_list(p);
  return ll_read_nothing(p);
}

const Term *ll_read_resume(Parser *p) {
  p->subject = ll_operand(p, 0).type;
  return ll_read_nothing(p);
}

const Term *ll_read_phi(Parser *p) {
  const Term *type = ll_type_for(p, RULE_MERGED).type;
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

const Term *ll_read_landing_pad(Parser *p) {
  const Term *type = ll_type_for(p, RULE_VALUE).type;
  bool has_clause = ll_accept_word(p, "cleanup");
  for (unsigned clause; (clause = ll_accept_one_of(p, "catch filter")); has_clause = true)
    ll_require(p, clause == 1 ? RULE_POINTER : RULE_ARRAY, ll_constant_operand(p), NULL);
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
  if (ll_accept_word(p, "to")) {
    ll_expect_word(p, "caller");
  } else {
    p->traits.flags |= LLVM_UNWINDS;
    ll_edge(p);
  }
}

const Term *ll_read_funclet_pad(Parser *p) {
  read_pad(p, "within");
  ll_expect(p, '[');
  if (p->token.kind != ']') {
    do
      ll_operand(p, 0);
    while (ll_accept(p, ','));
  }
  ll_close_list(p, ']');
  return ll_plain_type(p, LT_TOKEN);
}

const Term *ll_read_catch_switch(Parser *p) {
  read_pad(p, "within");
  uint32_t start = p->token.span.start;
  if (!ll_edge_list(p))
    ll_report(p, DIAG_OPERATION_RULE, ll_since(p, start), "a 'catchswitch' needs a handler");
  read_unwind_target(p);
  return ll_plain_type(p, LT_TOKEN);
}

const Term *ll_read_catch_return(Parser *p) {
  read_pad(p, "from");
  ll_expect_word(p, "to");
  ll_edge(p);
  return ll_read_nothing(p);
}

const Term *ll_read_cleanup_return(Parser *p) {
  read_pad(p, "from");
  read_unwind_target(p);
  return ll_read_nothing(p);
}
