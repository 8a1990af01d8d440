#include "languages/mlir/parse/conventions.h"

#include "base/limits.h"
#include "languages/mlir/registry/expression.h"

// Looking for the operand of each tied result takes quadratic time.
enum { MOST_TIED_OPERANDS = 256 };

// What the text has stated so far for the operand at `index`, or NULL.
static const Term *stated_type(const OpDraft *draft, uint32_t index) {
  const DraftOperand *operand = &draft->operands.items[index];
  if (operand->type || operand->group == ALL_GROUPS)
    return operand->type;
  uint32_t place = 0;
  for (uint32_t i = 0; i < index; i++)
    place += draft->operands.items[i].group == operand->group;
  return term_child(draft->operand_types[operand->group].list, place);
}

// The name need not be defined, since a parser that is given the type ignores it.
const Term *parse_tied_type(Parser *p, const Term *inputs) {
  if (!at(p, TOKEN_VALUE))
    return parse_type(p);
  OpDraft *draft = p->op;
  op_operand(p, ALL_GROUPS);
  DraftOperand tied = vec_pop(&draft->operands);
  parser_mention(p, NAME_VALUE, tied.name, tied.span, REF_OPTIONAL | REF_MARKER);
  if (take_word(p, "as"))
    return parse_type(p);
  bool is_listed = inputs && inputs->child_count == draft->operands.count;
  const Term *type = NULL;
  for (uint32_t i = 0; !type && i < draft->operands.count && i < MOST_TIED_OPERANDS; i++)
    if (draft->operands.items[i].name == tied.name &&
        draft->operands.items[i].result == tied.result)
      type = is_listed ? inputs->children[i] : stated_type(draft, i);
  return type;
}

static const Term *parse_output(Parser *p, const Term *inputs) {
  if ((at(p, TOKEN_WORD) || at(p, TOKEN_STRING)) && lexer_peek(&p->lexer).kind == ':' &&
      !inputs) { // a port: `name: T`
    skip_token(p);
    skip_token(p);
  }
  return inputs ? parse_tied_type(p, inputs) : parse_type(p);
}

static const Term *parse_outputs(Parser *p, const Term *inputs) {
  uint32_t base = p->terms.count;
  if (at(p, '(')) {
    for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
      push_term(p, parse_output(p, inputs));
  } else {
    do
      push_term(p, inputs ? parse_tied_type(p, inputs) : parse_type(p));
    while (take_token(p, ','));
  }
  return pop_node(p, TERM_LIST, base);
}

bool try_written_types(Parser *p, WrittenTypes *written) {
  Checkpoint start = checkpoint(p);
  WrittenTypes types = {0};
  if (!at(p, TOKEN_ARROW))
    types.inputs = at(p, '(') ? parse_types_in_parentheses(p) : parse_types(p);
  if (take_token(p, TOKEN_ARROW) || take_word(p, "to"))
    types.outputs = parse_outputs(p, types.inputs);
  // With sizes after it, as in `tensor<?xf32>{%n}`, the list may go on.
  if (p->failed || (at(p, '{') && lexer_peek(&p->lexer).kind == TOKEN_VALUE)) {
    backtrack(p, &start);
    return false;
  }
  *written = types;
  return true;
}

static bool may_have(const ValueInfo *group, const Term *type) {
  if (group->stripped && mlir_is_known(type) && type->kind != MLIR_DIALECT_TYPE)
    return false;
  return !expr_rejects(group->constraint, type) &&
         !(mlir_is_known(type) && term_differs(group->type, type));
}

static uint64_t groups_that_may_have(const ValueInfo *groups, uint64_t among, const Term *type) {
  uint64_t found = 0;
  for (uint32_t i = 0; i < OP_MOST_PARTS && among >> i; i++)
    if (among & group_bit(i) && may_have(&groups[i], type))
      found |= group_bit(i);
  return found;
}

// The text need not have the groups in their declared order.
static bool fits(const Term *list, uint32_t count, const ValueInfo *groups, uint64_t among) {
  if (!list || list->child_count != count)
    return false;
  EACH (type, list->children, list->child_count)
    if (!groups_that_may_have(groups, among, *type))
      return false;
  return true;
}

typedef struct {
  uint64_t operands, results;
} Groups;

static bool has_part(Groups groups, Part part) {
  uint64_t side = part.kind == PART_OPERAND  ? groups.operands
                  : part.kind == PART_RESULT ? groups.results
                                             : 0;
  return side & group_bit(part.index);
}

// Those that the rules give the same type as `groups`.
static Groups with_equals(const OpInfo *info, Groups groups) {
  for (bool grew = true; grew;) {
    grew = false;
    EACH (rule, info->rules, info->rule_count) {
      if (rule->transform || rule->to.kind > PART_RESULT || !has_part(groups, rule->from) ||
          has_part(groups, rule->to))
        continue;
      *(rule->to.kind == PART_OPERAND ? &groups.operands : &groups.results) |=
          group_bit(rule->to.index);
      grew = true;
    }
  }
  return groups;
}

// Those whose types neither are fixed nor are computed from another's.
static Groups needing_types(const OpInfo *info, TypedValues values) {
  Groups groups = {values.operand_groups, values.result_groups};
  for (uint32_t i = 0; i < info->operand_count; i++)
    groups.operands &= info->operands[i].type ? ~group_bit(i) : UINT64_MAX;
  for (uint32_t i = 0; i < info->result_count; i++)
    groups.results &= info->results[i].type ? ~group_bit(i) : UINT64_MAX;
  EACH (rule, info->rules, info->rule_count)
    if (rule->transform && rule->to.kind <= PART_RESULT)
      *(rule->to.kind == PART_OPERAND ? &groups.operands : &groups.results) &=
          ~group_bit(rule->to.index);
  return groups;
}

static bool is_scalar(const Term *type) {
  return term_is(type, MLIR_INTEGER) || term_is(type, MLIR_INDEX) || term_is(type, MLIR_FLOAT) ||
         term_is(type, MLIR_NONE);
}

static uint64_t lowest_bit(uint64_t bits) {
  return bits & (~bits + 1);
}

// Whether an operand that may have the type, but has a constraint of its own, could be meant by it.
static bool has_constrained_operand(const OpInfo *info, uint64_t operands) {
  for (uint32_t i = 0; i < info->operand_count; i++)
    if (operands & group_bit(i) && info->operands[i].constraint)
      return true;
  return false;
}

// One type is that of one set of values that are declared to be alike, if only one set may have it.
static TypeReading share_one_type(const OpInfo *info, const Term *type, TypedValues values) {
  Groups needy = needing_types(info, values);
  Groups able = {groups_that_may_have(info->operands, needy.operands, type),
                 groups_that_may_have(info->results, needy.results, type)};
  // A result that C++ infers is written only if the operands' types can be taken out of it.
  bool infers = info->traits & TRAIT_INFERS_RESULTS && able.operands && is_scalar(type);
  Groups first = able.results && !infers ? (Groups){0, lowest_bit(able.results)}
                                         : (Groups){lowest_bit(able.operands), 0};
  Groups alike = with_equals(info, first);
  Groups rivals = {able.operands & ~alike.operands, infers ? 0 : able.results & ~alike.results};
  // The type that goes in and comes out is the one that an operation is about.
  bool is_main = alike.operands && alike.results &&
                 (is_scalar(type) || !has_constrained_operand(info, rivals.operands));
  if (rivals.results || (rivals.operands && !is_main))
    return (TypeReading){0};
  return (TypeReading){
      .shared = type, .sharing_operands = alike.operands, .sharing_results = alike.results};
}

static bool results_need_types(const OpInfo *info, TypedValues values) {
  Groups from_operands = with_equals(info, (Groups){values.operand_groups, 0});
  return values.result_count && !(info->traits & TRAIT_INFERS_RESULTS) &&
         needing_types(info, values).results & ~from_operands.results;
}

TypeReading read_by_convention(const OpInfo *info, WrittenTypes written, TypedValues values) {
  TypeReading reading = {0};
  bool operands_fit =
      fits(written.inputs, values.operand_count, info->operands, values.operand_groups);
  if (written.outputs) {
    // With no operands, `: (A) -> B` may be the type of a result that is a function.
    if (written.inputs && !values.operand_count && !operands_fit)
      return reading;
    reading.operands = operands_fit ? written.inputs : NULL;
    if (fits(written.outputs, values.result_count, info->results, values.result_groups))
      reading.results = written.outputs;
  } else if (written.inputs && written.inputs->child_count == 1) {
    reading = share_one_type(info, written.inputs->children[0], values);
  } else if (operands_fit && !results_need_types(info, values)) {
    reading.operands = written.inputs;
  } else if (!values.operand_count &&
             fits(written.inputs, values.result_count, info->results, values.result_groups)) {
    reading.results = written.inputs;
  }
  return reading;
}

// The groups that `count` values may be in.
static uint64_t present_groups(const ValueInfo *groups, uint32_t group_count, uint32_t count) {
  uint64_t single = 0;
  uint64_t all = 0;
  uint32_t single_count = 0;
  for (uint32_t i = 0; i < group_count; i++) {
    all |= group_bit(i);
    single |= groups[i].arity == ARITY_ONE ? group_bit(i) : 0;
    single_count += groups[i].arity == ARITY_ONE;
  }
  return !count ? 0 : count <= single_count ? single : all;
}

// As in `(%a init: %x), (%b init: %y)`, whose types are in the declared order.
static bool may_interleave_groups(const OpInfo *info, uint32_t count) {
  uint32_t variadic = 0;
  EACH (group, info->operands, info->operand_count)
    variadic += group->arity >= ARITY_VARIADIC;
  return variadic > 1 && count > 2;
}

// `(%a = %x, %b = %y) : A, B` with two results is a loop, which gives back what it was given.
static bool carries_operands(const OpDraft *draft, uint32_t written_count, TypedValues values) {
  const OpInfo *info = draft->info;
  return info->operand_count == 1 && info->result_count == 1 && info->region_count &&
         info->operands->constraint == info->results->constraint &&
         written_count == 2 * values.operand_count && values.result_count == values.operand_count;
}

static bool awaits_type(const DraftOperand *operand) {
  return !operand->type && !operand->is_assigned;
}

// Where the text has each group is not known, but the first is taken to come first.
static void type_operands(OpDraft *draft, uint32_t end, TypedValues values, TypeReading reading) {
  bool all_share = !(values.operand_groups & ~reading.sharing_operands);
  bool first_shares = reading.sharing_operands & 1 && reading.sharing_results &&
                      draft->info->operands->arity == ARITY_ONE;
  uint32_t next = 0;
  EACH (operand, draft->operands.items, end) {
    if (!awaits_type(operand))
      continue;
    if (reading.operands)
      operand->type = reading.operands->children[next];
    else if (all_share || (first_shares && operand == draft->operands.items))
      operand->type = reading.shared;
    next++;
  }
}

static const Term *implied_results(Parser *p, TypedValues values, TypeReading reading) {
  const OpInfo *info = p->op->info;
  uint32_t base = p->terms.count;
  bool is_one_group = values.result_groups == lowest_bit(values.result_groups);
  for (uint32_t i = 0; i < info->result_count; i++) {
    const ValueInfo *group = &info->results[i];
    if (!(values.result_groups & group_bit(i)))
      continue;
    // A variadic group may hold the types that the one written type is made of.
    bool shares = reading.sharing_results & group_bit(i) &&
                  (values.result_count == 1 || !is_one_group || reading.sharing_operands);
    uint32_t count = is_one_group ? values.result_count : group->arity == ARITY_ONE;
    for (uint32_t n = 0; n < count; n++)
      push_term(p, shares ? reading.shared : group->type);
  }
  const Term *list = pop_node(p, TERM_LIST, base);
  return list && list->child_count == values.result_count ? list : NULL;
}

void apply_conventions(Parser *p, WrittenTypes written, uint32_t operand_count) {
  OpDraft *draft = p->op;
  const OpInfo *info = draft->info;
  TypedValues values = {.result_count = op_named_results(p)};
  EACH (operand, draft->operands.items, operand_count)
    values.operand_count += awaits_type(operand);
  values.operand_groups = present_groups(info->operands, info->operand_count, values.operand_count);
  if (values.operand_count && values.operand_count < operand_count) // the others may be any
    values.operand_groups = present_groups(info->operands, info->operand_count, UINT32_MAX);
  values.result_groups = present_groups(info->results, info->result_count, values.result_count);
  TypeReading reading = read_by_convention(info, written, values);
  if (may_interleave_groups(info, values.operand_count))
    reading.operands = NULL;
  if (carries_operands(draft, operand_count, values))
    reading.results = reading.results ? reading.results : reading.operands;
  type_operands(draft, operand_count, values, reading);
  draft->results_written = reading.results;
  if (reading.results)
    draft->all_results = reading.results;
  else if (values.result_count && values.result_count <= LIMIT_RESULT_COUNT)
    draft->all_results = implied_results(p, values, reading);
}
