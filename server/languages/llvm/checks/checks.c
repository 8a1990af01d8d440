// Applies the rules that lowering put off, and hands an operation to the families of rules.

#include "languages/llvm/checks/checks.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/hooks.h"

static void apply_rule(Checker *checker, const Op *op, const Term *rule) {
  unsigned which = (unsigned)rule->numbers[0];
  const Term *first = check_resolve(checker, term_child(rule, 0));
  const Term *second = check_resolve(checker, term_child(rule, 1));
  if (llvm_rule_holds(which, first, second))
    return;
  Buffer message = {0};
  const DiagnosticKind *kind = llvm_rule_explain(which, first, second, &message);
  check_report(checker, kind, llvm_fact_span(op, rule), "%s", message.data);
  buffer_free(&message);
}

static void check_facts(Checker *checker, const Op *op) {
  const Term *facts = op->facts;
  for (uint32_t i = 1; i < facts->child_count && !check_has_error(checker); i++) {
    const Term *fact = facts->children[i];
    if (term_is(fact, LT_RULE))
      apply_rule(checker, op, fact);
    else if (term_is(fact, LT_ATTACHMENT))
      llvm_check_attachment(checker, op, (Role)fact->numbers[0],
                            (Node){fact->children[0], op, true}, llvm_fact_span(op, fact));
  }
  Name comdat = llvm_implied_comdat(op);
  if (comdat && !llvm_is_in_log(op) && !check_global(checker, comdat))
    check_report(checker, DIAG_UNDEFINED_SYMBOL, op->defs->span,
                 "'comdat' without a name needs one definition of '$%s'",
                 check_text(checker, op, op->defs->span) + 1);
}

static void check_return(Checker *checker, const Op *op) {
  const Op *function = llvm_function_of(op);
  if (!function)
    return;
  const Term *found = check_resolve(checker, llvm_subject(op));
  const Term *expected = check_resolve(checker, term_child(llvm_subject(function), 0));
  if (!term_differs(found, expected))
    return;
  check_report(checker, DIAG_RETURN_MISMATCH, op->name,
               "this returns '%s', but the function returns '%s'", check_show(checker, found),
               check_show(checker, expected));
  check_relate(checker, function, function->defs->span, "the function is declared here");
}

// The attribute may stand on the callee's parameter instead of the argument.
static bool may_pass_swifterror(const Op *op, const Ref *ref) {
  const Ref *callee = op_ref_with(op, REF_CALLEE);
  if (ref->role == ROLE_SWIFTERROR || !(ref->flags & REF_CALL_ARGUMENT) || !callee)
    return ref->role == ROLE_SWIFTERROR;
  return !llvm_definer(callee) || llvm_has_parameter_with(llvm_definer(callee), ATTR_SWIFTERROR);
}

static void check_swifterror(Checker *checker, const Op *op, const Ref *ref, const Def *target) {
  bool is_address = op->code == LL_LOAD || (op->code == LL_STORE && !(ref->flags & REF_STORED));
  if (!(target->flags & DEF_SWIFTERROR))
    check_report(checker, DIAG_ATTRIBUTE, ref->span,
                 "expected an 'alloca' or a parameter that is 'swifterror' too");
  else if (!is_address && !may_pass_swifterror(op, ref) && !(ref->flags & REF_MARKER))
    check_report(checker, DIAG_OPERATION_RULE, ref->span,
                 "a 'swifterror' value is only loaded from, stored to, or passed as 'swifterror'");
}

static void check_symbol_use(Checker *checker, const Op *op, const Ref *ref, const Op *target) {
  bool names_block = ref + 1 < op->refs + op->ref_count && ref[1].flags & REF_NESTED;
  if (ref->role != ROLE_INDIRECT && llvm_has_fact(target, LLVM_INTRINSIC))
    check_report(checker, DIAG_OPERATION_RULE, ref->span, "an intrinsic has no address");
  else if (names_block && (target->code != LL_FUNCTION || !llvm_has_fact(target, LLVM_DEFINED)))
    check_report(checker, DIAG_OPERATION_RULE, ref->span, "expected a function with a body");
}

// LLVM takes a name that it has not seen yet for that of a struct.
static void check_type_use(Checker *checker, const Op *op, const Ref *ref, const Def *target) {
  if (!target->type || target->type->kind == LT_STRUCT ||
      def_place(target).start < op_place(op, ref->span).start)
    return;
  check_report(checker, DIAG_FORWARD_REFERENCE, ref->span,
               "only a struct can be used before its definition");
  check_relate(checker, target->op, target->span, "defined here");
}

static void check_reference(Checker *checker, const Op *op, const Ref *ref) {
  const Def *target = ref_target(ref);
  if (!target || !llvm_is_trusted(target->op))
    return;
  if (ref->role >= ROLE_LOCATION && op->code != LL_DEBUG_RECORD)
    llvm_check_attachment(checker, op, ref->role, llvm_node_at(ref), ref->span);
  else if (ref->role == ROLE_PAD)
    llvm_check_pad_operand(checker, op, ref);
  else if (ref->role == ROLE_SWIFTERROR || target->flags & DEF_SWIFTERROR)
    check_swifterror(checker, op, ref, target);
  else if (ref->kind == NAME_SYMBOL)
    check_symbol_use(checker, op, ref, target->op);
  else if (target->op->code == LL_TYPE)
    check_type_use(checker, op, ref, target);
}

static void check_by_code(Checker *checker, const Op *op) {
  switch (op->code) {
  case LL_RET:
    check_return(checker, op);
    break;
  case LL_CALL:
  case LL_INVOKE:
  case LL_CALLBR:
    llvm_check_call(checker, op);
    break;
  case LL_DEBUG_RECORD:
    llvm_check_debug_record(checker, op);
    break;
  case LL_FUNCTION:
    if (llvm_has_fact(op, LLVM_INTRINSIC))
      llvm_check_intrinsic_declaration(checker, op);
    else
      llvm_check_function_attributes(checker, op);
    break;
  case LL_GLOBAL:
    llvm_check_global(checker, op);
    break;
  case LL_TYPE:
    llvm_check_type_definition(checker, op);
    break;
  default:
    if (op->is_exceptional)
      llvm_check_exceptional(checker, op);
  }
}

void llvm_check(Checker *checker, const Op *op) {
  if (op->code == LL_NONE || check_has_error(checker))
    return;
  if (op->code == LL_METADATA) {
    llvm_check_metadata_definition(checker, op);
    return;
  }
  if (term_is(op->facts, LT_FACTS))
    check_facts(checker, op);
  EACH (ref, op->refs, op->ref_count)
    if (ref->binding && !check_has_error(checker))
      check_reference(checker, op, ref);
  if (!check_has_error(checker))
    check_by_code(checker, op);
}
