// A call of an intrinsic, as the files that check one share it.
#pragma once

#include "languages/llvm/checks/checks.h"

typedef struct {
  Checker *checker;
  const Op *op;
  const Intrinsic *intrinsic;
  const Term *signature;   // resolved
  const Term *arguments;   // an LT_NODE
  AttributeSet attributes; // of the call; all of them if some are not known
  Span callee;
  // An older form has one more argument, at this index; or UINT32_MAX. Indices below leave it out.
  uint32_t dropped;
} IntrinsicCall;

static inline uint32_t call_position(const IntrinsicCall *call, uint32_t index) {
  return index + (index >= call->dropped);
}

static inline const Term *call_result(const IntrinsicCall *call) {
  return call->signature->children[0];
}

// NULL for a variadic argument.
static inline const Term *call_type(const IntrinsicCall *call, uint32_t index) {
  return term_child(call->signature, 1 + call_position(call, index));
}

static inline Item call_argument(const IntrinsicCall *call, uint32_t index) {
  return node_item(call->arguments, call_position(call, index));
}

static inline const Ref *call_ref(const IntrinsicCall *call, uint32_t index) {
  return llvm_argument_ref(call->op, call_position(call, index));
}

// intrinsic_signatures.c. Reports the first misfit, and returns whether there is none.
bool llvm_match_signature(const IntrinsicCall *call);
// intrinsic_rules.c. For a call whose signature fits.
void llvm_apply_intrinsic_rules(const IntrinsicCall *call);

// old_intrinsics.c. Names are without `llvm.`.

// Whether a name that the tables lack is in a family that had more of them.
bool llvm_was_removed(Str name);
// Whether the intrinsic once had other types.
bool llvm_has_changed(Str name);
// The intrinsic that has taken the place of one that only changed its name, or NULL.
const Intrinsic *llvm_renamed_intrinsic(Str name);
// IntrinsicCall.dropped for a call with so many parameters.
uint32_t llvm_dropped_argument(const Intrinsic *intrinsic, uint32_t count);
// Whether it is an older form that lacks the last arguments.
bool llvm_lacks_new_arguments(const Intrinsic *intrinsic, uint32_t count);
