// The rules of calls. Any function but an intrinsic may be called with any signature.

#include "ir/walk.h"
#include "languages/llvm/checks/checks.h"

const Ref *llvm_argument_ref(const Op *op, uint32_t index) {
  EACH (ref, op->refs, op->ref_count)
    if (ref->flags & REF_CALL_ARGUMENT && !index--)
      return ref;
  return NULL;
}

// The attributes that decide how an argument is passed.
#define PASSING(X)                                                                                 \
  X(ALIGNSTACK)                                                                                    \
  X(BYREF)                                                                                         \
  X(BYVAL) X(INALLOCA) X(INREG) X(PREALLOCATED) X(SRET) X(SWIFTASYNC) X(SWIFTERROR) X(SWIFTSELF)
// Those that `tailcc` and `swifttailcc` cannot keep across a tail call.
#define UNKEPT(X) X(BYREF) X(INALLOCA) X(INREG) X(PREALLOCATED) X(SWIFTERROR)

// The facts of the next parameter that has one of `wanted`, or NULL. Sets `found` to those.
static const Term *next_with(const Op *op, AttributeSet wanted, uint32_t *cursor,
                             AttributeSet *found) {
  const Term *fact;
  while ((fact = llvm_next_fact(op, LT_ATTRIBUTES, cursor))) {
    *found = attributes_common(llvm_attribute_set(fact), wanted);
    if (fact->numbers[ATTRIBUTES_PLACE] != PLACE_FUNCTION && !attributes_are_empty(*found))
      break;
  }
  return fact;
}

static const char *passing_fault(Checker *checker, const Op *call, const Op *function) {
  static const AttributeSet WANTED = ATTRIBUTE_SET(PASSING);
  uint32_t own_cursor = 0;
  uint32_t other_cursor = 0;
  for (;;) {
    AttributeSet own_set, other_set;
    const Term *own = next_with(call, WANTED, &own_cursor, &own_set);
    const Term *other = next_with(function, WANTED, &other_cursor, &other_set);
    if (!own && !other)
      return NULL;
    bool is_aligned =
        own && (attributes_have(own_set, ATTR_BYVAL) || attributes_have(own_set, ATTR_BYREF));
    if (!own || !other || own->numbers[ATTRIBUTES_PLACE] != other->numbers[ATTRIBUTES_PLACE] ||
        memcmp(&own_set, &other_set, sizeof own_set) != 0 ||
        (is_aligned &&
         own->numbers[ATTRIBUTES_ALIGNMENT] != other->numbers[ATTRIBUTES_ALIGNMENT]) ||
        term_differs(check_resolve(checker, term_child(own, 0)),
                     check_resolve(checker, term_child(other, 0))))
      return "passes each argument as its function takes it, with the same 'byval', 'sret', "
             "'inreg' and the like";
  }
}

static const char *tail_convention_fault(Checker *checker, const Op *call, const Op *function) {
  static const AttributeSet WANTED = ATTRIBUTE_SET(UNKEPT);
  AttributeSet found;
  if (next_with(call, WANTED, &(uint32_t){0}, &found) ||
      next_with(function, WANTED, &(uint32_t){0}, &found))
    return check_format(checker, "with this convention cannot have '%s' on either side",
                        attribute_name(attributes_take_first(&found)));
  return llvm_size(llvm_subject(call)) ? "with this convention cannot be variadic" : NULL;
}

// Continues "a 'musttail' call".
static const char *tail_call_fault(Checker *checker, const Op *call, const Op *function) {
  const Term *own = check_resolve(checker, llvm_subject(call));
  const Term *other = check_resolve(checker, llvm_subject(function));
  unsigned convention = llvm_traits(call).convention;
  if (llvm_has_fact(call, LLVM_ASSEMBLY))
    return "cannot be of inline assembly";
  if (!own || !other)
    return NULL;
  if (llvm_size(own) != llvm_size(other))
    return "is variadic just if its function is";
  if (term_differs(own->children[0], other->children[0]))
    return "returns the same type as its function";
  if (convention != llvm_traits(function).convention)
    return "has the same calling convention as its function";
  if (convention == CONVENTION_TAIL || convention == CONVENTION_SWIFT_TAIL)
    return tail_convention_fault(checker, call, function);
  if (llvm_has_fact(call, LLVM_INTRINSIC))
    return NULL;
  return term_differs(own, other) ? "has the same parameters as its function"
                                  : passing_fault(checker, call, function);
}

// Whether the `ret` surely returns something other than the result of `call`.
static bool returns_other(const Op *ret, const Op *call) {
  EACH (ref, ret->refs, ret->ref_count)
    if (ref->kind == NAME_VALUE)
      return call->def_count && !(call->defs->flags & DEF_IMPLICIT) &&
             ref->name != call->defs->name;
  return false;
}

static void check_tail_call(Checker *checker, const Op *op) {
  const Op *next = op_next_significant(op);
  const Op *function = llvm_function_of(op);
  if (llvm_is_trusted(next) && next->code != LL_RET && next->code != LL_BITCAST) {
    check_report(checker, DIAG_PLACEMENT, op->name, "'ret' must follow a 'musttail' call");
    return;
  }
  const char *fault = function ? tail_call_fault(checker, op, function) : NULL;
  if (!fault && llvm_is_trusted(next) && returns_other(next, op))
    fault = "has its result returned";
  if (fault)
    check_report(checker, DIAG_OPERATION_RULE, op->name, "a 'musttail' call %s", fault);
}

static void check_argument_memory(Checker *checker, const Op *op) {
  const Term *fact;
  for (uint32_t cursor = 0; (fact = llvm_next_fact(op, LT_ATTRIBUTES, &cursor));) {
    AttributeSet set = llvm_attribute_set(fact);
    bool is_preallocated = attributes_have(set, ATTR_PREALLOCATED);
    if (fact->numbers[ATTRIBUTES_PLACE] == PLACE_FUNCTION ||
        (!is_preallocated && !attributes_have(set, ATTR_INALLOCA)))
      continue;
    const Ref *argument = llvm_argument_ref(op, (uint32_t)fact->numbers[ATTRIBUTES_PLACE]);
    const Op *definer = llvm_definer(argument);
    if (is_preallocated &&
        llvm_has_fact(op, LLVM_PREALLOCATED_BUNDLE) == llvm_has_fact(op, LLVM_MUST_TAIL))
      check_report(checker, DIAG_ATTRIBUTE, argument->span,
                   "a 'preallocated' argument needs either such a bundle or 'musttail'");
    else if (!is_preallocated && definer && definer->code == LL_ALLOCA &&
             !llvm_has_fact(definer, LLVM_INALLOCA))
      check_report(checker, DIAG_ATTRIBUTE, argument->span, "expected an 'alloca inalloca'");
    return;
  }
}

void llvm_check_call(Checker *checker, const Op *op) {
  AttributeSet attributes = llvm_check_function_attributes(checker, op);
  const Op *callee = llvm_definer(op_ref_with(op, REF_CALLEE));
  if (llvm_has_fact(op, LLVM_INTRINSIC) && !check_has_error(checker))
    llvm_check_intrinsic_call(checker, op, attributes);
  else if (callee)
    llvm_check_call_location(checker, op, callee);
  if (!check_has_error(checker))
    check_argument_memory(checker, op);
  if (llvm_has_fact(op, LLVM_MUST_TAIL) && !check_has_error(checker))
    check_tail_call(checker, op);
}
