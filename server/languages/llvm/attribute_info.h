// The attributes of functions, results and parameters that are keywords.
#pragma once

#include "base/str.h"
#include "languages/llvm/tables/attribute_table.h"

enum { ON_FUNCTION = 1 << 0, ON_PARAMETER = 1 << 1, ON_RESULT = 1 << 2 };

// Spellings that LLVM rewrites as it reads them.
#define LLVM_OLD_ATTRIBUTES(X)                                                                     \
  X(ARGMEMONLY, "argmemonly", ON_FUNCTION)                                                         \
  X(INACCESSIBLEMEMONLY, "inaccessiblememonly", ON_FUNCTION)                                       \
  X(INACCESSIBLEMEM_OR_ARGMEMONLY, "inaccessiblemem_or_argmemonly", ON_FUNCTION)                   \
  X(NOCAPTURE, "nocapture", ON_PARAMETER)

typedef enum {
#define ATTRIBUTE_ID(id, spelling, places) ATTR_##id,
  LLVM_ATTRIBUTES(ATTRIBUTE_ID) LLVM_OLD_ATTRIBUTES(ATTRIBUTE_ID)
#undef ATTRIBUTE_ID
      ATTRIBUTE_COUNT
} Attribute;

typedef struct {
  char name[40];
  uint8_t places; // ON_*
} AttributeInfo;

extern const AttributeInfo LLVM_ATTRIBUTE_INFO[ATTRIBUTE_COUNT];

static inline const char *attribute_name(Attribute attribute) {
  return LLVM_ATTRIBUTE_INFO[attribute].name;
}

typedef struct {
  uint64_t words[2];
} AttributeSet;

_Static_assert(ATTRIBUTE_COUNT <= 128, "an AttributeSet needs another word");

static inline bool attributes_have(AttributeSet set, Attribute attribute) {
  return set.words[attribute / 64] >> attribute % 64 & 1;
}

static inline void attributes_add(AttributeSet *set, Attribute attribute) {
  set->words[attribute / 64] |= (uint64_t)1 << attribute % 64;
}

static inline AttributeSet attributes_union(AttributeSet a, AttributeSet b) {
  return (AttributeSet){{a.words[0] | b.words[0], a.words[1] | b.words[1]}};
}

static inline AttributeSet attributes_common(AttributeSet a, AttributeSet b) {
  return (AttributeSet){{a.words[0] & b.words[0], a.words[1] & b.words[1]}};
}

static inline bool attributes_are_empty(AttributeSet set) {
  return !(set.words[0] | set.words[1]);
}

static inline bool attributes_meet(AttributeSet a, AttributeSet b) {
  return !attributes_are_empty(attributes_common(a, b));
}

// Takes one out of a set that is not empty.
static inline Attribute attributes_take_first(AttributeSet *set) {
  unsigned word = !set->words[0];
  Attribute attribute = (Attribute)(word * 64 + (unsigned)__builtin_ctzll(set->words[word]));
  set->words[word] &= set->words[word] - 1;
  return attribute;
}

// A constant set, or the items of an array, from a macro such as `#define LIST(X) X(NEST) X(SRET)`.
#define ATTRIBUTE_SET(LIST)                                                                        \
  {                                                                                                \
    { LIST(ATTRIBUTE_LOW_BIT) 0, LIST(ATTRIBUTE_HIGH_BIT) 0 }                                      \
  }
// NOLINTBEGIN(bugprone-macro-parentheses): each is the start of an expression
#define ATTRIBUTE_LOW_BIT(id) (uint64_t)(ATTR_##id < 64) << ATTR_##id % 64 |
#define ATTRIBUTE_HIGH_BIT(id) (uint64_t)(ATTR_##id >= 64) << ATTR_##id % 64 |
// NOLINTEND(bugprone-macro-parentheses)
#define ATTRIBUTE_ITEM(id) ATTR_##id,
