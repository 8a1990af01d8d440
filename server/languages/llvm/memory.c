// Reads the operands of the instructions that address or access memory.

#include "languages/llvm/parser.h"

typedef enum { NOT_ATOMIC, UNORDERED, MONOTONIC, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST } Ordering;

static void read_scope(Parser *p) {
  if (!ll_accept_word(p, "syncscope"))
    return;
  ll_expect(p, '(');
  ll_expect_string(p);
  ll_expect(p, ')');
}

// `forbidden` has a bit for each Ordering.
static void read_ordering(Parser *p, unsigned forbidden) {
  Ordering ordering = ll_expect_one_of(p, "unordered monotonic acquire release acq_rel seq_cst",
                                       "an ordering such as 'seq_cst'");
  if (forbidden & 1U << ordering)
    ll_report(p, DIAG_OPERATION_RULE, p->previous, "this ordering is not allowed here");
}

static bool read_optional_alignment(Parser *p) {
  if (!ll_more_operands(p))
    return false;
  ll_expect_word(p, "align");
  ll_alignment(p);
  return true;
}

static void read_address(Parser *p, unsigned flags) {
  ll_value(p, ll_type_for(p, RULE_POINTER).type, flags);
}

static void finish_access(Parser *p, bool atomic, unsigned forbidden) {
  if (atomic) {
    read_scope(p);
    read_ordering(p, forbidden);
  }
  if (!read_optional_alignment(p) && atomic)
    ll_report(p, DIAG_OPERATION_RULE, p->op->name, "an atomic access must state its alignment");
}

static const Term *read_accessed_type(Parser *p, bool atomic) {
  return ll_type_for(p, atomic ? RULE_ATOMIC : RULE_SIZED).type;
}

// What a volatile or atomic access finds cannot be told from the stores, so they get no flags.
const Term *ll_read_load(Parser *p) {
  bool atomic = ll_accept_word(p, "atomic");
  bool plain = !ll_accept_word(p, "volatile") && !atomic;
  const Term *type = read_accessed_type(p, atomic);
  ll_expect(p, ',');
  read_address(p, plain ? REF_ADDRESS : 0);
  finish_access(p, atomic, 1U << RELEASE | 1U << ACQ_REL);
  p->op->flags |= plain ? OP_LOAD | OP_PURE : 0;
  return type;
}

const Term *ll_read_store(Parser *p) {
  bool atomic = ll_accept_word(p, "atomic");
  bool plain = !ll_accept_word(p, "volatile") && !atomic;
  ll_value(p, read_accessed_type(p, atomic), plain ? REF_STORED : 0);
  ll_expect(p, ',');
  read_address(p, plain ? REF_ADDRESS : 0);
  finish_access(p, atomic, 1U << ACQUIRE | 1U << ACQ_REL);
  p->op->flags |= plain ? OP_STORE : 0;
  return ll_plain_type(p, LT_VOID);
}

const Term *ll_read_alloca(Parser *p) {
  bool is_variable = !ll_accept_word(p, "inalloca");
  bool holds_error = ll_accept_word(p, "swifterror");
  p->traits.flags |= (is_variable ? 0 : LLVM_INALLOCA) | (holds_error ? LLVM_SWIFTERROR : 0);
  p->subject = ll_type_for(p, holds_error ? RULE_POINTER : RULE_SIZED).type;
  const Term *type = ll_plain_type(p, LT_POINTER);
  for (bool first = true; ll_more_operands(p); first = false) {
    if (ll_accept_word(p, "align")) {
      ll_alignment(p);
    } else if (ll_at_word(p, "addrspace")) {
      type = ll_address_space(p);
    } else if (first) {
      ll_value(p, ll_type_for(p, RULE_INTEGER).type, 0);
      is_variable &= str_is(ll_text(p, p->previous), "1");
      if (holds_error && !str_is(ll_text(p, p->previous), "1"))
        ll_report(p, DIAG_OPERATION_RULE, p->previous, "a 'swifterror' alloca has one element");
    } else {
      ll_fail(p, "'align' or 'addrspace'");
    }
  }
  p->op->flags |= is_variable ? OP_SLOT : 0;
  return type;
}

const Term *ll_read_fence(Parser *p) {
  read_scope(p);
  read_ordering(p, 1U << UNORDERED | 1U << MONOTONIC);
  return ll_plain_type(p, LT_VOID);
}

const Term *ll_read_compare_exchange(Parser *p) {
  ll_accept_word(p, "weak");
  ll_accept_word(p, "volatile");
  read_address(p, 0);
  ll_expect(p, ',');
  Typed expected = ll_operand(p, 0);
  const Term *type = expected.type;
  ll_require(p, RULE_EXCHANGED, expected, NULL);
  ll_require(p, RULE_ATOMIC, expected, NULL);
  ll_expect(p, ',');
  ll_require(p, RULE_SAME, ll_operand(p, 0), type);
  read_scope(p);
  read_ordering(p, 1U << UNORDERED);
  read_ordering(p, 1U << UNORDERED | 1U << RELEASE | 1U << ACQ_REL);
  read_optional_alignment(p);
  return llvm_struct(p->terms, STR(""), 0, (const Term *[]){type, ll_integer_type(p, 1)}, 2);
}

const Term *ll_read_atomic_update(Parser *p) {
  Rule rule = RULE_INTEGER;
  ll_accept_word(p, "volatile");
  if (ll_accept_word(p, "xchg"))
    rule = RULE_SCALAR;
  else if (ll_accept_one_of(p, "fadd fsub fmax fmin fmaximum fminimum"))
    rule = RULE_FLOATS;
  else
    ll_expect_one_of(p,
                     "add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond "
                     "usub_sat",
                     "an operation such as 'add'");
  read_address(p, 0);
  ll_expect(p, ',');
  Typed typed = ll_type_for(p, rule);
  const Term *type = typed.type;
  ll_require(p, RULE_ATOMIC, typed, NULL);
  ll_value(p, type, 0);
  read_scope(p);
  read_ordering(p, 1U << UNORDERED);
  read_optional_alignment(p);
  return type;
}

const Term *ll_read_variable_argument(Parser *p) {
  ll_operand(p, 0);
  ll_expect(p, ',');
  return ll_type_for(p, RULE_VALUE).type;
}

// What the next value means as the index of a struct's member.
static int64_t struct_index(const Parser *p, const Term *type) {
  if (term_is(type, LT_SCALABLE_VECTOR) || (llvm_is_vector(type) && p->token.kind == LEX_LOCAL))
    return INDEX_NOT_FOR_STRUCT;
  if (!term_is(type, LT_INTEGER))
    return INDEX_UNKNOWN;
  if (llvm_size(type) != 32 || p->token.kind == LEX_LOCAL)
    return INDEX_NOT_FOR_STRUCT;
  Str text = ll_text(p, p->token.span);
  if (p->token.kind != LEX_INTEGER || !is_digit(text.data[0]) || llvm_number(text) > UINT32_MAX)
    return INDEX_UNKNOWN;
  return (int64_t)llvm_number(text);
}

const Term *ll_read_element_address(Parser *p) {
  Typed source = ll_type(p);
  ll_expect(p, ',');
  const Term *type = ll_type_for(p, RULE_POINTERS).type;
  ll_value(p, type, 0);
  uint32_t base = p->numbers.count;
  uint32_t path_start = 0;
  for (unsigned count = 0; ll_more_operands(p); count++) {
    if (count == 0)
      ll_require(p, RULE_INDEXED, source, NULL);
    if (count == 1)
      path_start = p->token.span.start;
    ll_accept_word(p, "inrange");
    Typed typed = ll_type_for(p, RULE_INTEGERS);
    const Term *index = typed.type;
    if (llvm_is_vector(index) && llvm_is_vector(type))
      ll_require(p, RULE_SAME, typed, llvm_shaped_like(p->terms, type, llvm_scalar(index)));
    if (count)
      vec_push(&p->numbers, struct_index(p, index));
    ll_value(p, index, 0);
    if (!term_is(index, LT_INTEGER) && !llvm_is_vector(type))
      type = term_is(type, LT_POINTER) ? llvm_shaped_like(p->terms, index, type) : NULL;
  }
  if (path_start)
    ll_require(p, RULE_ADDRESS_PATH, (Typed){source.type, ll_since(p, path_start)},
               ll_pop_indices(p, base));
  p->numbers.count = base;
  return type;
}
