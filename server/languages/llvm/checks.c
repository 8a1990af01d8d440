// The rules of LLVM's verifier that need more than an instruction's own text.

#include "analysis/flow.h"
#include "ir/walk.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/parser.h"
#include "verify/checker.h"

static void apply_rule(Checker *checker, const Op *op, const Term *rule) {
  unsigned which = (unsigned)rule->numbers[0];
  const Term *first = check_resolve(checker, term_child(rule, 0));
  const Term *second = check_resolve(checker, term_child(rule, 1));
  if (llvm_rule_holds(which, first, second))
    return;
  Buffer message = {0};
  const DiagnosticKind *kind = llvm_rule_explain(which, first, second, &message);
  Span span = {op->span.start + (uint32_t)rule->numbers[1],
               op->span.start + (uint32_t)rule->numbers[2]};
  check_report(checker, kind, span, "%s", message.data);
  buffer_free(&message);
}

static void check_facts(Checker *checker, const Op *op) {
  const Term *facts = op->facts;
  for (uint32_t i = 1; i < facts->child_count && !check_has_error(checker); i++)
    if (facts->children[i])
      apply_rule(checker, op, facts->children[i]);
  Name comdat = llvm_implied_comdat(op);
  if (comdat && !(region_root(op_region(op))->flags & REGION_IN_LOG) &&
      !check_global(checker, comdat))
    check_report(checker, DIAG_UNDEFINED_SYMBOL, op->defs->span,
                 "'comdat' without a name needs one definition of '$%s'",
                 check_text(checker, op, op->defs->span) + 1);
}

// NULL if its header is broken or missing.
static const Op *function_of(const Op *op) {
  const Op *parent = op_parent(op);
  return parent && parent->code == LL_FUNCTION && !(parent->flags & OP_BROKEN) ? parent : NULL;
}

static void check_return(Checker *checker, const Op *op) {
  const Op *function = function_of(op);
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

// Any other function may be called with any signature.
static void check_intrinsic_call(Checker *checker, const Op *op) {
  const Ref *callee = op_ref_with(op, REF_CALLEE);
  const Def *target = callee ? ref_target(callee) : NULL;
  if (!target || target->op->code != LL_FUNCTION)
    return;
  const Term *found = check_resolve(checker, llvm_subject(op));
  const Term *declared = check_resolve(checker, llvm_subject(target->op));
  if (!term_differs(found, declared))
    return;
  check_report(checker, DIAG_CALL_SIGNATURE, callee->span,
               "this call has type '%s', but the intrinsic is declared as '%s'",
               check_show(checker, found), check_show(checker, declared));
  check_relate(checker, target->op, target->span, "declared here");
}

static bool is_trusted(const Op *op) {
  return op && !(op->flags & (OP_BROKEN | OP_UNKNOWN));
}

static void check_call(Checker *checker, const Op *op) {
  if (llvm_has_fact(op, LLVM_INTRINSIC))
    check_intrinsic_call(checker, op);
  const Op *next = llvm_has_fact(op, LLVM_MUST_TAIL) ? op_next_significant(op) : NULL;
  if (is_trusted(next) && next->code != LL_RET && next->code != LL_BITCAST)
    check_report(checker, DIAG_PLACEMENT, op->name, "'ret' must follow a 'musttail' call");
}

static void check_personality(Checker *checker, const Op *op) {
  const Op *function = function_of(op);
  if (function && !llvm_has_fact(function, LLVM_PERSONALITY))
    check_report(checker, DIAG_OPERATION_RULE, op->name,
                 "'%s' needs a function with a 'personality'", check_text(checker, op, op->name));
}

static void check_pad_position(Checker *checker, const Op *op) {
  const Op *before = op_previous_significant(op);
  if (is_trusted(before) && !(before->flags & (OP_LABEL | OP_PARAMETERS | OP_PHI | OP_TERMINATOR)))
    check_report(checker, DIAG_PLACEMENT, op->name, "only phis may come before '%s' in its block",
                 check_text(checker, op, op->name));
  else
    check_personality(checker, op);
}

static void check_pad_operand(Checker *checker, const Op *op, Opcode wanted, const char *name) {
  const Def *pad = op->ref_count && op->refs->role == ROLE_PAD ? ref_target(op->refs) : NULL;
  if (pad && is_trusted(pad->op) && pad->op->code != wanted)
    check_report(checker, DIAG_OPERATION_RULE, op->refs->span, "expected the result of a '%s'",
                 name);
}

static void check_intrinsic_uses(Checker *checker, const Op *op) {
  EACH (ref, op->refs, op->ref_count) {
    const Def *target =
        ref->kind == NAME_SYMBOL && !(ref->flags & REF_CALLEE) ? ref_target(ref) : NULL;
    // Older files call an intrinsic through a cast, which LLVM folds away.
    bool is_operand = ref->flags & (REF_CALL_ARGUMENT | REF_STORED | REF_ADDRESS | REF_INCOMING);
    if (target && is_operand && llvm_has_fact(target->op, LLVM_INTRINSIC))
      check_report(checker, DIAG_OPERATION_RULE, ref->span, "an intrinsic has no address");
  }
}

void llvm_check(Checker *checker, const Op *op) {
  if (op->code == LL_NONE || op->code == LL_METADATA || check_has_error(checker))
    return;
  if (term_is(op->facts, LT_FACTS))
    check_facts(checker, op);
  check_intrinsic_uses(checker, op);
  if (check_has_error(checker))
    return;
  switch (op->code) {
  case LL_RET:
    check_return(checker, op);
    break;
  case LL_CALL:
  case LL_INVOKE:
    check_call(checker, op);
    break;
  case LL_RESUME:
    check_personality(checker, op);
    break;
  case LL_CATCHPAD:
    check_pad_operand(checker, op, LL_CATCHSWITCH, "catchswitch");
    check_pad_position(checker, op);
    break;
  case LL_LANDINGPAD:
  case LL_CLEANUPPAD:
  case LL_CATCHSWITCH:
    check_pad_position(checker, op);
    break;
  case LL_CATCHRET:
    check_pad_operand(checker, op, LL_CATCHPAD, "catchpad");
    break;
  case LL_CLEANUPRET:
    check_pad_operand(checker, op, LL_CLEANUPPAD, "cleanuppad");
    break;
  default:
    break;
  }
}

// An invoke has two edges, of which the second unwinds.
void llvm_check_flow(Checker *checker, const Op *op) {
  if (op->code != LL_LANDINGPAD || check_has_error(checker))
    return;
  const Flow *flow = analysis_flow(check_analysis(checker), op_region(op));
  uint32_t block = op_block(op);
  if (flow->incomplete)
    return;
  EACH (from, graph_targets(&flow->predecessors, block), graph_degree(&flow->predecessors, block)) {
    if (graph_degree(&flow->successors, *from) != 2 ||
        graph_targets(&flow->successors, *from)[0] == block) {
      check_report(checker, DIAG_PLACEMENT, op->name,
                   "a landing pad can be reached only by the unwind edge of an 'invoke'");
      return;
    }
  }
}
