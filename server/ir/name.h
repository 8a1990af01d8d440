// A name is the hash of its spelling. Nothing is interned, so threads share no table and nothing
// builds up under editing; the spelling is read from the document when it is needed.
#pragma once

#include "base/hash.h"

typedef uint64_t Name; // 0 is no name

typedef enum {
  NAME_VALUE,
  NAME_BLOCK,
  NAME_SYMBOL,  // looked up in the nearest symbol table
  NAME_ALIAS,   // stands for a type, an attribute or metadata in its whole snapshot
  NAME_ANY,     // a reference that does not say which of these it means
  NAME_LITERAL, // no reference: a constant that a phi, a branch or a store passes on
} NameKind;

#define NAME_NUMBERED_BIT ((Name)1 << 63)

// Names in different `space`s never clash; the sigil makes a good one. Pass the plain spelling,
// with no quotes or escapes, so that all ways to write a name agree.
static inline Name name_in(unsigned space, Str spelling) {
  return (hash_seeded(spelling, space) & ~NAME_NUMBERED_BIT) | 1;
}

// The name of a value or block that is numbered in order (REGION_NUMBERED).
static inline Name name_of_number(uint32_t number) {
  return NAME_NUMBERED_BIT | number;
}

static inline bool name_is_number(Name name) {
  return name & NAME_NUMBERED_BIT;
}

static inline uint32_t name_number(Name name) {
  return (uint32_t)name;
}
