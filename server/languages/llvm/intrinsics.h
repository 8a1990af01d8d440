// The intrinsics of all of LLVM's targets. The tables hold no pointers, so loading them is free.
#pragma once

#include "languages/llvm/types.h"

typedef enum {
  PATTERN_UNKNOWN,
  // One type: `kind` and `number`, alone or as the element of a vector of `length`.
  PATTERN_SCALAR,
  PATTERN_VECTOR,
  PATTERN_SCALABLE,
  // The caller chooses the type, which is then known as `overload`.
  PATTERN_ANY,
  PATTERN_ANY_INTEGER, // or a vector of them
  PATTERN_ANY_FLOAT,   // or a vector of them
  PATTERN_ANY_VECTOR,
  PATTERN_ANY_POINTER,
  // It follows from the type of `overload`.
  PATTERN_SAME,
  PATTERN_WIDER,    // its elements have twice as many bits
  PATTERN_NARROWER, // or half as many
  PATTERN_ELEMENT,
  PATTERN_HALVES, // each element is split in two
  PATTERN_QUARTERS,
  PATTERN_AS_INTEGERS,
  PATTERN_POINTERS,       // a vector of as many pointers, of any address space
  PATTERN_PART,           // one of `length` equal parts of the vector
  PATTERN_SHAPED,         // as many elements, of `kind` and `number`
  PATTERN_SHAPED_ELEMENT, // as many elements, of those of the overload `number`
} PatternForm;

// What a result or parameter of an intrinsic may be.
typedef struct {
  uint8_t form; // PatternForm
  uint8_t overload;
  uint8_t kind;    // LT_*
  uint16_t number; // the width of an integer, or the address space of a pointer
  uint16_t length;
  bool immediate;    // it is `immarg`
  int32_t low, high; // unless they are equal, its value is from `low` to below `high`
} TypePattern;

typedef struct {
  uint16_t first_slot;
  uint8_t result_count; // several results make a struct
  uint8_t parameter_count, overload_count;
  bool variadic;
} IntrinsicSignature;

typedef struct {
  uint32_t name;
  uint16_t signature;
  uint8_t attributes;
} Intrinsic;

enum { INTRINSIC_ATTRIBUTES_SIZE = 112, INTRINSIC_MOST_OVERLOADS = 16 };

// In the order of their names.
extern const Intrinsic LLVM_INTRINSICS[];
extern const uint32_t LLVM_INTRINSIC_COUNT;
// For the functions below.
extern const char LLVM_INTRINSIC_NAMES[];
extern const IntrinsicSignature LLVM_INTRINSIC_SIGNATURES[];
extern const uint16_t LLVM_INTRINSIC_SLOTS[];
extern const TypePattern LLVM_TYPE_PATTERNS[];
extern const char LLVM_INTRINSIC_ATTRIBUTES[][INTRINSIC_ATTRIBUTES_SIZE];

// `llvm.memcpy`: without a sigil, and without the types that follow the name of an overload.
static inline const char *intrinsic_name(const Intrinsic *intrinsic) {
  return LLVM_INTRINSIC_NAMES + intrinsic->name;
}

static inline const IntrinsicSignature *intrinsic_signature(const Intrinsic *intrinsic) {
  return &LLVM_INTRINSIC_SIGNATURES[intrinsic->signature];
}

// The results come first, then the parameters.
static inline const TypePattern *intrinsic_pattern(const Intrinsic *intrinsic, uint32_t index) {
  uint32_t slot = intrinsic_signature(intrinsic)->first_slot + index;
  return &LLVM_TYPE_PATTERNS[LLVM_INTRINSIC_SLOTS[slot]];
}

static inline const TypePattern *intrinsic_parameter(const Intrinsic *intrinsic, uint32_t index) {
  return intrinsic_pattern(intrinsic, intrinsic_signature(intrinsic)->result_count + index);
}

// Those of the function, as written in IR: `nounwind memory(none)`.
static inline const char *intrinsic_attributes(const Intrinsic *intrinsic) {
  return LLVM_INTRINSIC_ATTRIBUTES[intrinsic->attributes];
}

// The intrinsic that a function of this name is, or NULL. `name` has no sigil and no quotes.
const Intrinsic *intrinsic_named(Str name);
// The intrinsics whose names start with `prefix`: the first of them, and how many.
const Intrinsic *intrinsics_starting_with(Str prefix, uint32_t *count);
// The one that an unknown name is a slip for, or NULL. Slow.
const Intrinsic *intrinsic_nearest(Str name);

// The type of a PATTERN_SCALAR, PATTERN_VECTOR or PATTERN_SCALABLE.
const Term *pattern_fixed_type(TermPool *pool, const TypePattern *pattern);
// As in IR if it is one type. Overloads are `T0`, `T1`…, as in `T0: integer` or `element of T0`.
void pattern_print(const TypePattern *pattern, Buffer *out);
// `void @llvm.memcpy(T0: pointer, T1: pointer, T2: integer, i1 immarg)`
void intrinsic_print(const Intrinsic *intrinsic, Buffer *out);
