// What lowering leaves in an operation for its checks, and for those of its users.
//
// Op.facts is the operation's subject: the type of a function or call, what a `ret` returns, what a
// global or `alloca` holds, or the LT_NODE of a metadata definition or debug record. Or it is an
// LT_FACTS, whose children are the subject and then any of these:
//
//   LT_RULE        a Rule and its span as numbers, and its terms as children
//   LT_ATTRIBUTES  see AttributeFact; the child is the type that an attribute states
//   LT_ATTACHMENT  a Role and its span as numbers, and a node that is written in place as child
//   LT_NODE        the arguments of a call of an intrinsic
//
// Spans are counted from the start of the operation. Op.info is the Intrinsic that a function is,
// or that a call names.
#pragma once

#include "languages/llvm/attribute_info.h"
#include "languages/llvm/keywords.h"
#include "languages/llvm/node_facts.h"

// Ref.role
typedef enum {
  ROLE_NONE,
  ROLE_PAD,        // the pad that an instruction is in, or leaves
  ROLE_SWIFTERROR, // an argument with that attribute
  ROLE_INDIRECT,   // a global that is not used as an address: in a callee, a bundle or metadata
  ROLE_GROUP,
  // Attachments.
  ROLE_LOCATION, // `!dbg`, or the last operand of a debug record
  ROLE_ABSOLUTE_SYMBOL,
  ROLE_ACCESS_GROUP,
  ROLE_ADDRESS_SPACES,
  ROLE_ALIGN,
  ROLE_ANNOTATION,
  ROLE_ASSIGN_ID,
  ROLE_ASSOCIATED,
  ROLE_CALL_STACK,
  ROLE_DEREFERENCEABLE,
  ROLE_FPMATH,
  ROLE_INVARIANT_GROUP,
  ROLE_KCFI_TYPE,
  ROLE_LOOP,
  ROLE_MEMPROF,
  ROLE_NONNULL,
  ROLE_PROFILE,
  ROLE_RANGE,
  ROLE_SCOPES,
  ROLE_TBAA,
} Role;

enum {
  LLVM_INTRINSIC = 1 << 0,   // a function whose name starts with `llvm.`, or a call of one
  LLVM_PERSONALITY = 1 << 1, // a function that has one
  LLVM_MUST_TAIL = 1 << 2,
  LLVM_COLLECTED = 1 << 3, // a function with a `gc`
  LLVM_DEFINED = 1 << 4,   // a function with a body, a variable with a value, an alias or an ifunc
  LLVM_ALIAS = 1 << 5,
  LLVM_IFUNC = 1 << 6,
  LLVM_THREAD_LOCAL = 1 << 7,
  LLVM_INALLOCA = 1 << 8, // an `alloca` that says so
  LLVM_SWIFTERROR = 1 << 9,
  LLVM_DEOPT_BUNDLE = 1 << 10,
  LLVM_PREALLOCATED_BUNDLE = 1 << 11,
  LLVM_ASSEMBLY = 1 << 12, // a call of it
  LLVM_UNNAMED_ADDRESS = 1 << 13,
  LLVM_UNWINDS = 1 << 14, // a `catchswitch` or `cleanupret` that does so to a block
  LLVM_NAMED_METADATA = 1 << 15,
};

// A `swifterror` parameter or `alloca`.
enum { DEF_SWIFTERROR = DEF_OF_LANGUAGE };

typedef struct {
  uint32_t flags; // LLVM_*
  uint8_t linkage;
  uint16_t convention; // of a function, or a `musttail` call
  Name comdat;         // if it has a `comdat` without a name
  Name link;           // a function's `!dbg`, or the global that an alias or ifunc stands for
} Traits;

static inline Traits llvm_traits(const Op *op) {
  if (!term_is(op->facts, LT_FACTS))
    return (Traits){0};
  const int64_t *numbers = op->facts->numbers;
  return (Traits){(uint32_t)numbers[0], (uint8_t)(numbers[0] >> 32), (uint16_t)(numbers[0] >> 40),
                  (Name)numbers[1], (Name)numbers[2]};
}

static inline const Term *llvm_subject(const Op *op) {
  return term_is(op->facts, LT_FACTS) ? op->facts->children[0] : op->facts;
}

static inline Name llvm_implied_comdat(const Op *op) {
  return llvm_traits(op).comdat;
}

static inline bool llvm_has_fact(const Op *op, unsigned flag) {
  return term_is(op->facts, LT_FACTS) && op->facts->numbers[0] & flag;
}

// The next child of an LT_FACTS that has `kind`, or NULL. `cursor` starts at 0.
static inline const Term *llvm_next_fact(const Op *op, unsigned kind, uint32_t *cursor) {
  while (term_is(op->facts, LT_FACTS) && ++*cursor < op->facts->child_count)
    if (term_is(op->facts->children[*cursor], kind))
      return op->facts->children[*cursor];
  return NULL;
}

// Of an LT_RULE or LT_ATTACHMENT.
static inline Span llvm_fact_span(const Op *op, const Term *fact) {
  return (Span){op->span.start + (uint32_t)fact->numbers[1],
                op->span.start + (uint32_t)fact->numbers[2]};
}

// The numbers of an LT_ATTRIBUTES. A parameter has one only if a rule needs it, and they are in
// order. The subject of an attribute group is one too.
enum { PLACE_FUNCTION = -1 };
typedef enum {
  ATTRIBUTES_PLACE, // the index of a parameter, or PLACE_FUNCTION
  ATTRIBUTES_LOW,   // the two words of an AttributeSet
  ATTRIBUTES_HIGH,
  ATTRIBUTES_ALIGNMENT,
  ATTRIBUTES_SIZE_PARAMETER, // those that `allocsize` names, or -1
  ATTRIBUTES_COUNT_PARAMETER,
  ATTRIBUTES_GROUPS, // from here on, the names of a function's groups
} AttributeFact;

static inline AttributeSet llvm_attribute_set(const Term *fact) {
  if (!fact)
    return (AttributeSet){{0}};
  return (AttributeSet){
      {(uint64_t)fact->numbers[ATTRIBUTES_LOW], (uint64_t)fact->numbers[ATTRIBUTES_HIGH]}};
}

// NULL if there is none.
static inline const Term *llvm_attributes_at(const Op *op, int64_t place) {
  const Term *fact;
  for (uint32_t cursor = 0; (fact = llvm_next_fact(op, LT_ATTRIBUTES, &cursor));)
    if (fact->numbers[ATTRIBUTES_PLACE] == place)
      break;
  return fact;
}

static inline bool llvm_has_parameter_with(const Op *op, Attribute attribute) {
  const Term *fact;
  for (uint32_t cursor = 0; (fact = llvm_next_fact(op, LT_ATTRIBUTES, &cursor));)
    if (attributes_have(llvm_attribute_set(fact), attribute))
      return true;
  return false;
}
