// What LLVM asks of the types in an instruction or constant. Lowering applies a rule at once if it
// can. A rule on a named type goes into the operation's facts, and is applied by its check.
#pragma once

#include "languages/llvm/facts.h"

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
  RULE_ARRAY,
  RULE_SCALAR,
  RULE_ATOMIC,
  RULE_EXCHANGED, // by `cmpxchg`
  RULE_INDEXED,   // by `getelementptr`
  RULE_MERGED,    // by `phi` or `select`
  RULE_FAST_MATH,
  RULE_ORDINARY, // for a function that is no intrinsic
  // Of a global variable.
  RULE_GLOBAL,
  RULE_INITIALISED,
  RULE_APPENDED,
  RULE_CONSTRUCTORS,
  RULE_USED,
  // Of what an attribute stands on.
  RULE_FOR_POINTER,
  RULE_FOR_POINTERS,
  RULE_FOR_INTEGER,
  RULE_FOR_FLOATS,
  RULE_FOR_VALUE,
  // Of two terms.
  RULE_SAME,            // what is found, and what is expected
  RULE_STRUCT_CONSTANT, // the same, but the first is a struct without a name
  RULE_SELECTOR,        // the condition and the values
  RULE_MEMBER_PATH,     // an aggregate and an LT_INDICES
  RULE_ADDRESS_PATH,    // the same, for getelementptr and without its first index
  RULE_FOR_RANGE,       // what the attribute stands on, and the type of its bounds
  RULE_RETURNED,        // the parameter and the result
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
