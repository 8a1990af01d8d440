// The rules of exception pads, and of the edges that lead to them.

#include "analysis/flow.h"
#include "ir/walk.h"
#include "languages/llvm/checks/checks.h"
#include "languages/llvm/hooks.h"

enum { DEEPEST_FUNCLET = 256 }; // they may form a cycle

static bool is_funclet(const Op *op) {
  return op->code == LL_CATCHPAD || op->code == LL_CLEANUPPAD;
}

static bool is_pad(const Op *op) {
  return is_funclet(op) || op->code == LL_LANDINGPAD || op->code == LL_CATCHSWITCH;
}

// Whether only phis come before it in its block.
static bool leads_block(const Op *op) {
  const Op *before = op_previous_significant(op);
  return !before || before->flags & (OP_LABEL | OP_PARAMETERS | OP_PHI | OP_TERMINATOR);
}

void llvm_check_exceptional(Checker *checker, const Op *op) {
  const Op *function = llvm_function_of(op);
  if (is_pad(op) && !leads_block(op) && llvm_is_trusted(op_previous_significant(op)))
    check_report(checker, DIAG_PLACEMENT, op->name, "only phis may come before '%s' in its block",
                 check_text(checker, op, op->name));
  else if ((is_pad(op) || op->code == LL_RESUME) && function &&
           !llvm_has_fact(function, LLVM_PERSONALITY))
    check_report(checker, DIAG_OPERATION_RULE, op->name,
                 "'%s' needs a function with a 'personality'", check_text(checker, op, op->name));
}

void llvm_check_pad_operand(Checker *checker, const Op *op, const Ref *ref) {
  const Op *pad = llvm_definer(ref);
  const char *wanted = is_funclet(pad) ? NULL : "'catchpad' or 'cleanuppad'";
  if (op->code == LL_CATCHPAD)
    wanted = pad->code == LL_CATCHSWITCH ? NULL : "'catchswitch'";
  else if (op->code == LL_CATCHRET)
    wanted = pad->code == LL_CATCHPAD ? NULL : "'catchpad'";
  else if (op->code == LL_CLEANUPRET)
    wanted = pad->code == LL_CLEANUPPAD ? NULL : "'cleanuppad'";
  if (wanted)
    check_report(checker, DIAG_OPERATION_RULE, ref->span, "expected the result of a %s", wanted);
}

// The rest is about flow, and reads other operations only where Op.is_exceptional allows it.

typedef enum { EDGE_ORDINARY, EDGE_UNWIND, EDGE_HANDLER } EdgeKind;

// The unwind edge comes last. Whether a `catchswitch` has one is in its facts.
static EdgeKind edge_kind(const Flow *flow, const Op *terminator, uint32_t from, uint32_t to) {
  if (!terminator->is_exceptional || terminator->code == LL_CATCHRET)
    return EDGE_ORDINARY;
  const uint32_t *targets = graph_targets(&flow->successors, from);
  uint32_t last = graph_degree(&flow->successors, from) - 1;
  if (terminator->code == LL_CATCHSWITCH)
    return llvm_has_fact(terminator, LLVM_UNWINDS) && targets[last] == to ? EDGE_UNWIND
                                                                          : EDGE_HANDLER;
  return terminator->code == LL_INVOKE && targets[0] == to ? EDGE_ORDINARY : EDGE_UNWIND;
}

// Sets `pad` to the pad that `op` names, or to NULL for `none`. Returns whether that is known.
static bool named_pad(const Op *op, const Op **pad) {
  *pad = NULL;
  EACH (ref, op->refs, op->ref_count) {
    if (ref->role != ROLE_PAD)
      continue;
    unsigned count = 0;
    for (const Def *def = ref_definition(ref); def; def = def->next) {
      if (def->op->is_exceptional) {
        *pad = def->op;
        count++;
      }
    }
    return count == 1 && llvm_is_trusted(*pad) && is_pad(*pad);
  }
  return true;
}

// An exception leaves any number of funclets, and then enters one pad.
static const char *nesting_fault(const Op *terminator, const Op *pad) {
  const Op *parent;
  const Op *from = terminator;
  // An intrinsic that cannot throw keeps no funclet.
  if (!named_pad(pad, &parent) || llvm_has_fact(terminator, LLVM_INTRINSIC) ||
      (terminator->code != LL_CATCHSWITCH && !named_pad(terminator, &from)))
    return NULL;
  if (terminator->code == LL_CLEANUPRET && from == parent)
    return "a 'cleanupret' leaves its cleanup, so it cannot unwind to a pad within that";
  for (int i = 0; i < DEEPEST_FUNCLET; i++) {
    if (from == pad)
      return "a pad cannot handle an exception that is raised within it";
    if (from == parent)
      return NULL;
    if (!from)
      return "an instruction unwinds to this pad from outside the funclet that the pad is within";
    if (!named_pad(from, &from))
      break;
  }
  return NULL;
}

static const char *edge_fault(const Op *op, const Op *terminator, EdgeKind kind) {
  const Op *parent;
  switch (op->code) {
  case LL_LANDINGPAD:
    return kind == EDGE_UNWIND && terminator->code == LL_INVOKE
               ? NULL
               : "a landing pad can be reached only by the unwind edge of an 'invoke'";
  case LL_CATCHPAD:
    if (kind == EDGE_HANDLER && (!named_pad(op, &parent) || parent == terminator))
      return NULL;
    return "a 'catchpad' can be reached only as a handler of its own 'catchswitch'";
  case LL_CLEANUPPAD:
  case LL_CATCHSWITCH:
    if (kind == EDGE_UNWIND)
      return nesting_fault(terminator, op);
    return "this pad can be reached only by an unwind edge";
  default:
    if (kind == EDGE_HANDLER)
      return "this block is a handler of a 'catchswitch', so it starts with a 'catchpad'";
    return kind == EDGE_UNWIND
               ? "an unwind edge leads here, so the block starts with a pad such as "
                 "'landingpad'"
               : NULL;
  }
}

static void check_incoming_edges(Checker *checker, const Op *op) {
  const Region *region = op_region(op);
  const Flow *flow = analysis_flow(check_analysis(checker), region);
  uint32_t block = op_block(op);
  if (flow->incomplete)
    return;
  if (block == 0 && is_pad(op))
    check_report(checker, DIAG_PLACEMENT, op->name, "the entry block cannot start with a pad");
  EACH (from, graph_targets(&flow->predecessors, block), graph_degree(&flow->predecessors, block)) {
    const Op *terminator = block_last(region, *from);
    const char *fault = edge_fault(op, terminator, edge_kind(flow, terminator, *from, block));
    if (fault) {
      check_report(checker, DIAG_PLACEMENT, op->name, "%s", fault);
      return;
    }
  }
}

static const Term *exception_type(Checker *checker, const Op *op) {
  return op->code == LL_RESUME ? check_resolve(checker, llvm_subject(op))
                               : llvm_result_type(checker, op);
}

static bool has_exception(const Op *op) {
  return op->code == LL_LANDINGPAD || op->code == LL_RESUME;
}

static void check_exception_type(Checker *checker, const Op *op) {
  const Op *before = op_previous_exceptional(op);
  while (before && !has_exception(before))
    before = op_previous_exceptional(before);
  if (!llvm_is_trusted(before))
    return;
  const Term *own = exception_type(checker, op);
  const Term *other = exception_type(checker, before);
  if (term_differs(own, other))
    check_report(checker, DIAG_TYPE_MISMATCH, op->name,
                 "the exceptions of a function have one type, and the one before is '%s'",
                 check_show(checker, other));
}

void llvm_check_flow(Checker *checker, const Op *op) {
  if (!(op_region(op)->summary.flags & RUN_HAS_EXCEPTIONS) || check_has_error(checker) ||
      op->flags & (OP_LABEL | OP_PARAMETERS | OP_PHI | OP_TRIVIA | OP_UNKNOWN))
    return;
  if (leads_block(op)) {
    // A pad that comes too late says so itself.
    const Op *next = is_pad(op) || op->flags & OP_TERMINATOR ? NULL : op_next_significant(op);
    if (!next || !is_pad(next))
      check_incoming_edges(checker, op);
  }
  if (has_exception(op) && !check_has_error(checker))
    check_exception_type(checker, op);
}
