// Reads an instruction, and the operands of those that only compute a value. Constant expressions
// are read by the same functions, and differ in giving every operand its own type.

#include "languages/llvm/parser.h"

#include <inttypes.h>

bool ll_more_operands(Parser *p) {
  return p->token.kind == ',' && ll_peek(p).kind != LEX_METADATA_NAME && ll_accept(p, ',');
}

static Typed operand_for(Parser *p, Rule rule) {
  Typed typed = ll_type_for(p, rule);
  ll_value(p, typed.type, 0);
  return typed;
}

static Typed next_operand_for(Parser *p, Rule rule) {
  ll_expect(p, ',');
  return operand_for(p, rule);
}

static void next_operand_of(Parser *p, const Term *type) {
  ll_expect(p, ',');
  Typed typed = ll_type(p);
  ll_require(p, RULE_SAME, typed, type);
  ll_value(p, typed.type, 0);
}

static const Term *read_pair(Parser *p, Rule rule) {
  const Term *type = operand_for(p, rule).type;
  if (p->only_constants) {
    next_operand_of(p, type);
  } else {
    ll_expect(p, ',');
    ll_value(p, type, 0);
  }
  return type;
}

static const Term *ll_read_negation(Parser *p) {
  return operand_for(p, RULE_FLOATS).type;
}

static const Term *ll_read_integer_binary(Parser *p) {
  return read_pair(p, RULE_INTEGERS);
}

static const Term *ll_read_float_binary(Parser *p) {
  return read_pair(p, RULE_FLOATS);
}

static const Term *ll_read_comparison(Parser *p) {
  const Term *type = read_pair(p, p->opcode == LL_ICMP ? RULE_COMPARABLE : RULE_FLOATS);
  return llvm_shaped_like(p->terms, type, ll_integer_type(p, 1));
}

static const Term *ll_read_cast(Parser *p) {
  Typed from = ll_operand(p, 0);
  ll_expect_word(p, "to");
  const Term *to = ll_type(p).type;
  ll_require(p, RULE_CAST + p->opcode, (Typed){from.type, ll_since(p, from.span.start)}, to);
  return to;
}

static const Term *ll_read_select(Parser *p) {
  Typed condition = ll_operand(p, 0);
  const Term *type = next_operand_for(p, RULE_MERGED).type;
  next_operand_of(p, type);
  ll_require(p, RULE_SELECTOR, condition, type);
  return type;
}

static const Term *ll_read_extract_element(Parser *p) {
  const Term *vector = operand_for(p, RULE_VECTOR).type;
  next_operand_for(p, RULE_INTEGER);
  return llvm_element_of(p->terms, vector);
}

static const Term *ll_read_insert_element(Parser *p) {
  const Term *vector = operand_for(p, RULE_VECTOR).type;
  next_operand_of(p, llvm_element_of(p->terms, vector));
  next_operand_for(p, RULE_INTEGER);
  return vector;
}

static void check_mask(Parser *p, const Term *vector, const Term *mask, Item indices, Span span) {
  if (!llvm_is_vector(vector) || !llvm_is_vector(mask))
    return;
  uint64_t largest = indices.kind == ITEM_AGGREGATE ? (uint64_t)indices.value : 0;
  uint64_t limit = 2 * (uint64_t)llvm_size(vector);
  if (vector->kind != mask->kind)
    ll_report(p, DIAG_TYPE_CONSTRAINT, span, "a mask is scalable just if the vectors are");
  else if (vector->kind == LT_SCALABLE_VECTOR && largest)
    ll_report(p, DIAG_INVALID_CONSTANT, span, "a scalable mask is 'zeroinitializer' or 'poison'");
  else if (largest >= limit)
    ll_report(
        p, DIAG_INVALID_CONSTANT, span,
        ll_format(p, "an index of this mask is from 0 to %" PRIu64 ", or 'poison'", limit - 1));
}

static const Term *ll_read_shuffle(Parser *p) {
  const Term *vector = operand_for(p, RULE_VECTOR).type;
  next_operand_of(p, vector);
  ll_expect(p, ',');
  Typed mask = ll_type_for(p, RULE_MASK);
  uint32_t start = p->token.span.start;
  Item indices = ll_constant(p, mask.type);
  check_mask(p, vector, mask.type, indices, ll_since(p, start));
  return llvm_shaped_like(p->terms, mask.type, llvm_element_of(p->terms, vector));
}

// Returns the type of the member.
static const Term *read_member_path(Parser *p, const Term *aggregate) {
  uint32_t base = p->numbers.count;
  ll_expect(p, ',');
  uint32_t start = p->token.span.start;
  do
    vec_push(&p->numbers, (int64_t)ll_unsigned(p));
  while (ll_more_operands(p));
  const Term *indices = ll_pop_indices(p, base);
  ll_require(p, RULE_MEMBER_PATH, (Typed){aggregate, ll_since(p, start)}, indices);
  return llvm_member_of(p->terms, aggregate, indices);
}

static const Term *ll_read_extract_value(Parser *p) {
  return read_member_path(p, ll_operand(p, 0).type);
}

static const Term *ll_read_insert_value(Parser *p) {
  const Term *aggregate = ll_operand(p, 0).type;
  Typed member = next_operand_for(p, RULE_VALUE);
  ll_require(p, RULE_SAME, member, read_member_path(p, aggregate));
  return aggregate;
}

static const Term *ll_read_freeze(Parser *p) {
  return ll_operand(p, 0).type;
}

static const struct {
  Reader *read;
  uint8_t modifiers;
  uint16_t flags;
} INSTRUCTIONS[] = {
#define INSTRUCTION(name, spelling, reader, modifiers, flags, snippet)                             \
  [LL_##name] = {ll_read_##reader, modifiers, flags},
    LLVM_INSTRUCTIONS(INSTRUCTION)
#undef INSTRUCTION
};

// Reads the opcode and the words that refine it. Returns the first fast-math flag, if there is one.
static Span read_opcode(Parser *p) {
  p->opcode = p->token.value;
  ll_advance(p);
  Span fast = {0};
  unsigned allowed = INSTRUCTIONS[p->opcode].modifiers;
  while (p->token.word_class == WORD_MODIFIER && p->token.value & allowed) {
    if (p->token.value == MODIFIER_FAST)
      fast = span_size(fast) ? fast : p->token.span;
    else if (p->opcode != LL_GETELEMENTPTR)
      allowed &= ~p->token.value;
    ll_advance(p);
  }
  if (p->opcode == LL_ICMP)
    ll_expect_one_of(p, LLVM_INTEGER_PREDICATES, "a predicate such as 'eq'");
  else if (p->opcode == LL_FCMP)
    ll_expect_one_of(p, LLVM_FLOAT_PREDICATES, "a predicate such as 'oeq'");
  return fast;
}

static void read_range_in_table(Parser *p) {
  ll_expect(p, '(');
  for (const char *behind = ",)"; *behind; behind++) {
    if (!ll_accept(p, LEX_INTEGER))
      ll_fail(p, "a number");
    ll_expect(p, *behind);
  }
}

// Older files have expressions that LLVM has since dropped, so all that can be computed is read.
const Term *ll_constant_expression(Parser *p) {
  if (p->token.value < LL_FNEG || p->token.value > LL_INSERTVALUE) {
    ll_fail(p, "a value");
    return NULL;
  }
  Opcode outer_opcode = p->opcode;
  bool outer_constants = p->only_constants;
  p->only_constants = true;
  read_opcode(p);
  if (p->opcode == LL_GETELEMENTPTR && ll_accept_word(p, "inrange"))
    read_range_in_table(p);
  ll_expect(p, '(');
  const Term *type = INSTRUCTIONS[p->opcode].read(p);
  ll_expect(p, ')');
  p->opcode = outer_opcode;
  p->only_constants = outer_constants;
  return type;
}

// Whether the reader of an inlay hint would have to work the type out.
static bool leaves_type_out(Opcode code) {
  return code == LL_ICMP || code == LL_FCMP || code == LL_EXTRACTVALUE ||
         code == LL_EXTRACTELEMENT || code == LL_SHUFFLEVECTOR || code == LL_CMPXCHG;
}

static void define_result(Parser *p, bool named, const Term *type) {
  bool has_result = !term_is(type, LT_VOID);
  if (named && !has_result)
    ll_report(p, DIAG_OPERATION_RULE, build_defs(p->builder, &(uint32_t){0})->span,
              "this instruction has no result to name");
  if (!named && has_result && !p->failed)
    build_def(p->builder, NAME_VALUE, 0, (Span){p->op->span.start, p->op->span.start}, NULL)
        ->flags = DEF_IMPLICIT;
  Def *result = build_defs(p->builder, &(uint32_t){0});
  if (!result)
    return;
  result->type = p->problem.kind ? NULL : type;
  result->flags |= leaves_type_out(p->op->code) ? 0 : DEF_TYPE_WRITTEN;
  result->flags |= p->traits.flags & LLVM_SWIFTERROR ? DEF_SWIFTERROR : 0;
  result->flags |= p->op->code == LL_INVOKE ? DEF_ON_FIRST_EDGE : 0;
}

static void read_result_name(Parser *p) {
  ll_definition(p, NAME_VALUE, SPACE_LOCAL);
  // Without the `=`, the opcode still says whether the block ends here.
  if (p->token.word_class == WORD_OPCODE)
    p->op->flags = INSTRUCTIONS[p->token.value].flags & (OP_TERMINATOR | OP_PHI);
  ll_expect(p, '=');
}

static bool is_exceptional(Opcode code) {
  return code == LL_INVOKE || (code >= LL_RESUME && code <= LL_CLEANUPRET) ||
         (code >= LL_LANDINGPAD && code <= LL_CLEANUPPAD);
}

void ll_instruction(Parser *p) {
  Op *op = p->op;
  bool named = p->token.kind == LEX_LOCAL;
  op->flags = OP_UNKNOWN;
  if (named)
    read_result_name(p);
  if (p->token.word_class == WORD_TAIL) {
    p->traits.flags |= ll_at_word(p, "musttail") ? LLVM_MUST_TAIL : 0;
    ll_advance(p);
    if (!ll_at_word(p, "call"))
      ll_fail(p, "'call'");
  }
  if (p->token.word_class != WORD_OPCODE) {
    ll_fail(p, "an instruction");
    return;
  }
  op->name = p->token.span;
  op->code = p->token.value;
  op->flags = INSTRUCTIONS[op->code].flags;
  op->is_exceptional = is_exceptional(op->code);
  Span fast = read_opcode(p);
  const Term *type = INSTRUCTIONS[op->code].read(p);
  if (span_size(fast) && (op->code == LL_CALL || op->code == LL_PHI || op->code == LL_SELECT))
    ll_require(p, RULE_FAST_MATH, (Typed){type, fast}, NULL);
  while (ll_accept(p, ','))
    ll_attachment(p);
  define_result(p, named, type);
}
