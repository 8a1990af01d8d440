// What LLVM asks of the types in an instruction or constant. Lowering applies a rule at once if it
// can. A rule on a named type goes into the operation's facts, and is applied by its check.
#pragma once

#include "languages/llvm/keywords.h"
#include "languages/llvm/types.h"

typedef enum {
  // Of one type.
  RULE_INTEGER,
  RULE_INTEGERS, // also a vector of them
  RULE_FLOATS,
  RULE_COMPARABLE,
  RULE_CONDITION,
  RULE_POINTER,
  RULE_POINTERS,
  RULE_VECTOR,
  RULE_MASK,
  RULE_SIZED,
  RULE_VALUE,
  RULE_ELEMENT,
  RULE_MEMBER,
  RULE_RESULT,
  RULE_INTEGER_CONSTANT,
  RULE_FLOAT_CONSTANT,
  RULE_NULL_CONSTANT,
  RULE_NONE_CONSTANT,
  RULE_ZERO_CONSTANT,
  // Of two terms.
  RULE_SAME,            // what is found, and what is expected
  RULE_STRUCT_CONSTANT, // the same, but the first is a struct without a name
  RULE_SELECTOR,        // the condition and the values
  RULE_MEMBER_PATH,     // an aggregate and an LT_INDICES
  RULE_ADDRESS_PATH,    // the same, for getelementptr and without its first index
  RULE_CAST,            // from and to; the cast's Opcode is added to this
} Rule;

// The indices of a RULE_ADDRESS_PATH that cannot select a member of a struct, or not a known one.
enum { INDEX_NOT_FOR_STRUCT = -1, INDEX_UNKNOWN = -2 };

// The terms must be free of aliases. Unknown ones break no rule.
bool llvm_rule_holds(unsigned rule, const Term *first, const Term *second);
// Whether the rule can be applied even though the terms may hold aliases.
bool llvm_rule_is_decidable(unsigned rule, const Term *first, const Term *second);
// For a rule that does not hold: appends the message and returns the kind.
const DiagnosticKind *llvm_rule_explain(unsigned rule, const Term *first, const Term *second,
                                        Buffer *out);

// An operation's facts are its subject: the type of a function or call, what a `ret` returns, or
// what a global or `alloca` holds. Or they are an LT_FACTS, with LLVM_* flags and the name of an
// implied comdat as numbers, and the subject and then LT_RULEs as children. An LT_RULE has the rule
// and its span, counted from the start of the operation, as numbers, and the terms as children.
enum {
  LLVM_INTRINSIC = 1 << 0,   // a function that is one, or a call whose signature must fit one
  LLVM_PERSONALITY = 1 << 1, // a function that has one
  LLVM_MUST_TAIL = 1 << 2,
};

static inline const Term *llvm_subject(const Op *op) {
  return term_is(op->facts, LT_FACTS) ? op->facts->children[0] : op->facts;
}

// 0 unless it has a `comdat` without a name.
static inline Name llvm_implied_comdat(const Op *op) {
  return term_is(op->facts, LT_FACTS) ? (Name)op->facts->numbers[1] : 0;
}

static inline bool llvm_has_fact(const Op *op, unsigned flag) {
  return term_is(op->facts, LT_FACTS) && op->facts->numbers[0] & flag;
}
