// The rules among the attributes of a function or call, which may come from several groups.

#include "ir/place.h"
#include "languages/llvm/checks/checks.h"
#include "languages/llvm/lexer.h"

static const struct {
  Attribute first, second;
} EXCLUSIONS[] = {
    {ATTR_ALWAYSINLINE, ATTR_NOINLINE},
    {ATTR_OPTNONE, ATTR_OPTSIZE},
    {ATTR_OPTNONE, ATTR_MINSIZE},
    {ATTR_OPTDEBUG, ATTR_OPTNONE},
    {ATTR_OPTDEBUG, ATTR_OPTSIZE},
    {ATTR_OPTDEBUG, ATTR_MINSIZE},
    {ATTR_SANITIZE_REALTIME_BLOCKING, ATTR_SANITIZE_REALTIME},
};

// The attributes that any rule here starts from.
// clang-format off
#define RULED(X) \
  X(ALLOCSIZE) X(ALWAYSINLINE) X(BUILTIN) X(JUMPTABLE) X(OPTDEBUG) X(OPTNONE) X(PREALLOCATED) \
  X(SANITIZE_REALTIME_BLOCKING) X(SPECULATABLE)
// clang-format on

typedef struct {
  AttributeSet set;
  const Term *allocation; // the fact that has `allocsize`
  bool is_complete;       // all groups are known
} Gathered;

static const Term *group_facts(const Def *def) {
  return def && !def->next && llvm_is_trusted(def->op) ? llvm_subject(def->op) : NULL;
}

static void gather(Gathered *gathered, const Term *fact) {
  AttributeSet set = llvm_attribute_set(fact);
  gathered->set = attributes_union(gathered->set, set);
  if (attributes_have(set, ATTR_ALLOCSIZE))
    gathered->allocation = fact;
}

// The keyword, or the group that has it.
static Span attribute_span(const Op *op, Attribute attribute) {
  EACH (ref, op->refs, op->ref_count)
    if (ref->role == ROLE_GROUP &&
        attributes_have(llvm_attribute_set(group_facts(ref_definition(ref))), attribute))
      return ref->span;
  Buffer text = {0};
  op_text(op, (Span){op->span.start, op->region_count ? op->regions->span.start : op->span.end},
          &text);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Span span = op->name;
  for (Token token = {0}; token.kind != LEX_END; llvm_lex(&lexer, &token))
    if (token.word_class == WORD_ATTRIBUTE && token.value == attribute)
      span = (Span){op->span.start + token.span.start, op->span.start + token.span.end};
  buffer_free(&text);
  return span;
}

static void forbid(Checker *checker, const Op *op, AttributeSet set, Attribute attribute,
                   const char *reason) {
  if (attributes_have(set, attribute) && !check_has_error(checker))
    check_report(checker, DIAG_ATTRIBUTE, attribute_span(op, attribute), "'%s' %s",
                 attribute_name(attribute), reason);
}

static bool is_no_integer_parameter(Checker *checker, const Op *op, int64_t index) {
  const Term *signature = llvm_subject(op);
  if (index < 0 || !signature)
    return false;
  if (index + 1 >= signature->child_count)
    return true;
  const Term *type = check_resolve(checker, signature->children[index + 1]);
  return type && type->kind != LT_INTEGER;
}

static bool may_be_speculatable(Checker *checker, const Op *call) {
  const Ref *ref = call->refs;
  while (ref < call->refs + call->ref_count && ref->role != ROLE_INDIRECT)
    ref++;
  if (ref == call->refs + call->ref_count)
    return false;
  if (llvm_has_fact(call, LLVM_INTRINSIC))
    return !call->info || strstr(intrinsic_attributes(call->info), "speculatable");
  const Op *callee = llvm_definer(ref);
  const Term *fact = callee ? llvm_attributes_at(callee, PLACE_FUNCTION) : NULL;
  if (!fact)
    return true;
  for (uint32_t i = ATTRIBUTES_GROUPS; i < fact->number_count; i++) {
    const Binding *binding = check_alias(checker, (Name)fact->numbers[i]);
    const Term *group = group_facts(binding ? binding->defs : NULL);
    if (!group || attributes_have(llvm_attribute_set(group), ATTR_SPECULATABLE))
      return true;
  }
  return attributes_have(llvm_attribute_set(fact), ATTR_SPECULATABLE);
}

static void check_place(Checker *checker, const Op *op, AttributeSet set) {
  if (op->code == LL_FUNCTION) {
    forbid(checker, op, set, ATTR_BUILTIN, "is for a call");
    if (!llvm_has_fact(op, LLVM_UNNAMED_ADDRESS))
      forbid(checker, op, set, ATTR_JUMPTABLE, "needs 'unnamed_addr'");
    return;
  }
  if (attributes_have(set, ATTR_SPECULATABLE) && !may_be_speculatable(checker, op))
    forbid(checker, op, set, ATTR_SPECULATABLE, "stands on a call only if the callee has it too");
  if (!op->info || strcmp(intrinsic_name(op->info), "llvm.call.preallocated.arg") != 0)
    forbid(checker, op, set, ATTR_PREALLOCATED, "is for a call of 'llvm.call.preallocated.arg'");
}

AttributeSet llvm_check_function_attributes(Checker *checker, const Op *op) {
  static const AttributeSet RULED_SET = ATTRIBUTE_SET(RULED);
  Gathered gathered = {.is_complete = true};
  gather(&gathered, llvm_attributes_at(op, PLACE_FUNCTION));
  EACH (ref, op->refs, op->ref_count) {
    if (ref->role != ROLE_GROUP)
      continue;
    const Term *group = group_facts(ref_definition(ref));
    gather(&gathered, group);
    gathered.is_complete &= group != NULL;
  }
  AttributeSet set = gathered.set;
  if (attributes_meet(set, RULED_SET)) {
    EACH (pair, EXCLUSIONS, COUNT_OF(EXCLUSIONS))
      if (attributes_have(set, pair->first) && attributes_have(set, pair->second))
        forbid(checker, op, set, pair->first,
               check_format(checker, "cannot go together with '%s'", attribute_name(pair->second)));
    if (gathered.is_complete && !attributes_have(set, ATTR_NOINLINE))
      forbid(checker, op, set, ATTR_OPTNONE, "needs 'noinline'");
    const Term *allocation = gathered.allocation;
    if (allocation &&
        (is_no_integer_parameter(checker, op, allocation->numbers[ATTRIBUTES_SIZE_PARAMETER]) ||
         is_no_integer_parameter(checker, op, allocation->numbers[ATTRIBUTES_COUNT_PARAMETER])))
      forbid(checker, op, set, ATTR_ALLOCSIZE, "names integer parameters, counted from 0");
    check_place(checker, op, set);
  }
  return gathered.is_complete ? set : (AttributeSet){{UINT64_MAX, UINT64_MAX}};
}
