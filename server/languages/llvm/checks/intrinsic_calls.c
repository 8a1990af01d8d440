// What holds for every call of an intrinsic: its name, its declaration and its `immarg`s.

#include "ir/walk.h"
#include "languages/llvm/checks/intrinsic_call.h"

// Without its sigil and quotes.
static Str name_at(Checker *checker, const Op *op, Span span) {
  Str name = str_from(str_of(check_text(checker, op, span)), 1);
  return str_starts_with(name, "\"") ? (Str){name.data + 1, name.size - 2} : name;
}

static Str after_prefix(Str name) {
  return str_from(name, strlen("llvm."));
}

// Front ends and other targets have names of their own, such as `llvm.julia.`.
static bool is_in_known_family(Str name) {
  const char *dot = memchr(after_prefix(name).data, '.', after_prefix(name).size);
  uint32_t count = 1;
  if (dot)
    intrinsics_starting_with((Str){name.data, (size_t)(dot + 1 - name.data)}, &count);
  return count > 0;
}

// LLVM takes the declaration for that of an ordinary function, and so reads its calls.
static void report_unknown(Checker *checker, Span span, Str name, bool is_declared) {
  uint64_t key = hash_str(name) + is_declared;
  if (check_is_known_valid(checker, key) || llvm_was_removed(after_prefix(name)) ||
      llvm_renamed_intrinsic(after_prefix(name)))
    return;
  const Intrinsic *nearest = intrinsic_nearest(name);
  if (nearest)
    check_report(checker, is_declared ? DIAG_UNKNOWN_NAME : DIAG_UNDEFINED_SYMBOL, span,
                 "unknown intrinsic; did you mean '%s'?", intrinsic_name(nearest));
  else if (!is_declared || is_in_known_family(name))
    check_report(checker, DIAG_UNKNOWN_NAME, span, "LLVM 22 has no such intrinsic");
  else
    check_note_valid(checker, key);
}

void llvm_check_intrinsic_declaration(Checker *checker, const Op *op) {
  if (!op->info)
    report_unknown(checker, op->defs->span, name_at(checker, op, op->defs->span), true);
}

static bool differs_from_declaration(const IntrinsicCall *call, const Op *declaration) {
  return declaration && declaration->code == LL_FUNCTION &&
         term_differs(call->signature, check_resolve(call->checker, llvm_subject(declaration)));
}

static void report_other_declaration(const IntrinsicCall *call, const Op *declaration) {
  Checker *checker = call->checker;
  check_report(checker, DIAG_CALL_SIGNATURE, call->callee,
               "this call has type '%s', but the intrinsic is declared as '%s'",
               check_show(checker, call->signature),
               check_show(checker, check_resolve(checker, llvm_subject(declaration))));
  check_relate(checker, declaration, declaration->defs->span, "declared here");
}

static const char *immediate_fault(Checker *checker, const TypePattern *pattern, Item argument) {
  if (!pattern->immediate)
    return argument.label & ARGUMENT_IMMARG ? "the intrinsic has no 'immarg' here" : NULL;
  if (!item_is_integer(argument) && argument.kind != ITEM_FLOAT && argument.kind != ITEM_UNKNOWN)
    return "this argument is 'immarg', and so must be a number that is written here";
  int64_t value = pattern->low < 0 ? argument.value : (int64_t)item_unsigned(argument);
  if (pattern->low < pattern->high && argument.kind == ITEM_INTEGER &&
      (value < pattern->low || value >= pattern->high))
    return check_format(checker, "expected a number from %d to %d", pattern->low,
                        pattern->high - 1);
  return NULL;
}

static bool has_immediates(const IntrinsicCall *call) {
  for (uint32_t i = 0; i < intrinsic_signature(call->intrinsic)->parameter_count; i++) {
    const char *fault = immediate_fault(call->checker, intrinsic_parameter(call->intrinsic, i),
                                        call_argument(call, i));
    if (fault) {
      check_report(call->checker, DIAG_CALL_SIGNATURE, call_ref(call, i)->span, "%s", fault);
      return false;
    }
  }
  return true;
}

static bool may_be_invoked(const IntrinsicCall *call) {
  Str name = after_prefix(str_of(intrinsic_name(call->intrinsic)));
  if (call->op->code != LL_INVOKE || str_starts_with(name, "seh.") ||
      str_starts_with(name, "coro.await.suspend.") ||
      llvm_word_among(name, "coro.destroy coro.resume donothing experimental.gc.statepoint "
                            "experimental.patchpoint experimental.patchpoint.void wasm.rethrow "
                            "wasm.throw"))
    return true;
  check_report(call->checker, DIAG_OPERATION_RULE, call->op->name,
               "this intrinsic cannot be invoked; use 'call'");
  return false;
}

static bool has_unchecked_form(const Intrinsic *intrinsic, uint32_t count) {
  return llvm_lacks_new_arguments(intrinsic, count) ||
         llvm_has_changed(after_prefix(str_of(intrinsic_name(intrinsic))));
}

// Whether LLVM rewrites a declaration of this type.
static bool has_old_form(const Intrinsic *intrinsic, const Term *signature) {
  uint32_t count = signature->child_count - 1;
  return has_unchecked_form(intrinsic, count) ||
         llvm_dropped_argument(intrinsic, count) != UINT32_MAX ||
         str_starts_with(str_of(intrinsic_name(intrinsic)), "llvm.dbg.");
}

void llvm_check_intrinsic_call(Checker *checker, const Op *op, AttributeSet attributes) {
  const Ref *callee = op_ref_with(op, REF_CALLEE);
  IntrinsicCall call = {.checker = checker,
                        .op = op,
                        .intrinsic = op->info,
                        .signature = check_resolve(checker, llvm_subject(op)),
                        .arguments = llvm_next_fact(op, LT_NODE, &(uint32_t){0}),
                        .attributes = attributes,
                        .callee = callee->span};
  const Op *declaration = llvm_definer(callee);
  bool is_declared_otherwise = differs_from_declaration(&call, declaration);
  if (!call.intrinsic) {
    Str name = name_at(checker, op, callee->span);
    call.intrinsic = llvm_renamed_intrinsic(after_prefix(name));
    if (!call.intrinsic && !callee->binding && !llvm_is_in_log(op))
      report_unknown(checker, callee->span, name, false);
    // LLVM drops such a call while it rewrites the declaration.
    if (is_declared_otherwise && !llvm_was_removed(after_prefix(name)))
      report_other_declaration(&call, declaration);
    if (is_declared_otherwise)
      return;
  }
  if (!call.intrinsic || !call.signature || !call.arguments)
    return;
  if (is_declared_otherwise && !has_old_form(call.intrinsic, llvm_subject(declaration)))
    report_other_declaration(&call, declaration);
  uint32_t count = call.signature->child_count - 1;
  call.dropped = llvm_dropped_argument(call.intrinsic, count);
  if (!is_declared_otherwise && !has_unchecked_form(call.intrinsic, count) &&
      llvm_match_signature(&call) && has_immediates(&call) && may_be_invoked(&call))
    llvm_apply_intrinsic_rules(&call);
}
