// LLVM's types as terms. A named type is a TERM_ALIAS, and a typed pointer is a plain `ptr`.
#pragma once

#include "ir/language.h"

enum {
  LT_VOID = TERM_FIRST_OF_LANGUAGE,
  LT_LABEL,
  LT_METADATA,
  LT_TOKEN,
  LT_X86_AMX,
  LT_X86_MMX,
  LT_HALF, // the first floating-point type
  LT_BFLOAT,
  LT_FLOAT,
  LT_DOUBLE,
  LT_X86_FP80,
  LT_FP128,
  LT_PPC_FP128, // the last
  LT_INTEGER,   // the number is the width
  LT_POINTER,   // the number is the address space
  // The number is the length, and the child the element.
  LT_ARRAY,
  LT_VECTOR,
  LT_SCALABLE_VECTOR,
  // The children are the members. A named one has its name as text, so it equals no other. The
  // number is STRUCT_*.
  LT_STRUCT,
  LT_FUNCTION, // the result and then the parameters; the number is 1 if more may follow
  LT_TARGET,   // the quoted name as text, with type and number parameters

  // No types.
  LT_INDICES, // numbers only
  // See facts.h.
  LT_FACTS,
  LT_RULE,
  LT_ATTRIBUTES,
  LT_ATTACHMENT,
  LT_NODE,
};

enum { STRUCT_PACKED = 1 << 0, STRUCT_OPAQUE = 1 << 1 };

static inline int64_t llvm_size(const Term *type) {
  return type->numbers[0];
}

static inline bool llvm_is_float(const Term *type) {
  return type && type->kind >= LT_HALF && type->kind <= LT_PPC_FP128;
}

static inline bool llvm_is_vector(const Term *type) {
  return term_is(type, LT_VECTOR) || term_is(type, LT_SCALABLE_VECTOR);
}

// The element of a vector, and any other type itself.
static inline const Term *llvm_scalar(const Term *type) {
  return llvm_is_vector(type) ? type->children[0] : type;
}

// A type with one number and at most one child.
const Term *llvm_type(TermPool *pool, unsigned kind, int64_t number, const Term *child);
const Term *llvm_struct(TermPool *pool, Str name, unsigned flags, const Term *const *members,
                        uint32_t count);
// Whether it is known to have no size, as `void` and an opaque struct have none.
bool llvm_is_unsized(const Term *type);
// Whether it is known to be or hold a scalable vector.
bool llvm_is_scalable(const Term *type);
// Of a number or a vector of them, with the least `vscale`. 0 for any other type.
uint64_t llvm_bit_count(const Term *type);
// Whether both are no vectors, or are vectors of one length.
bool llvm_same_shape(const Term *a, const Term *b);

// The types of results. Where an operand's type has a name, they are derived later.

// `scalar`, or a vector of it if `shape` is a vector.
const Term *llvm_shaped_like(TermPool *pool, const Term *shape, const Term *scalar);
const Term *llvm_element_of(TermPool *pool, const Term *vector);
// `indices` is an LT_INDICES.
const Term *llvm_member_of(TermPool *pool, const Term *aggregate, const Term *indices);
// The same for a type free of aliases. NULL if there is no such member.
const Term *llvm_find_member(const Term *aggregate, const Term *indices);

const Term *llvm_derive(Resolver *resolver, const Term *derived);
void llvm_print_term(const Language *language, const Term *term, Buffer *out);
// The members of a struct, even if it has a name.
void llvm_print_members(const Language *language, const Term *type, Buffer *out);
