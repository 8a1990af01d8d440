// Terms: the immutable trees that stand for types and attributes. They compare by structure,
// through their hash. NULL is the term that is not known, and is allowed wherever a term is.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "ir/name.h"

enum {
  TERM_LIST,    // children only; the types of a result group, for one
  TERM_ALIAS,   // stands for the alias whose name is numbers[0] and whose spelling is `text`
  TERM_DERIVED, // Language.derive computes it from its children, once they are free of aliases
  TERM_FIRST_OF_LANGUAGE,
};

enum {
  TERM_UNRESOLVED = 1 << 0, // it is or holds an alias or a derived term: see analysis/aliases.h
  TERM_INCOMPLETE = 1 << 1, // it holds an unknown term, so it may equal one that looks different
  // It is one of several ways to write the same thing. Its children are what all of those share,
  // and its numbers say which parts they are.
  TERM_SPELLING = 1 << 2,
  TERM_LOOSE = 1 << 3, // it is or holds a TERM_SPELLING
};

typedef struct Term {
  uint64_t hash;
  const struct Term *const *children;
  const int64_t *numbers;
  Str text;
  uint32_t child_count, number_count;
  uint16_t kind;
  uint16_t depth;
  uint8_t flags;
} Term;

// Owns terms, one copy of each. A zeroed pool is empty.
typedef struct {
  Arena arena;
  Map by_hash;
} TermPool;

// The pool's term with the kind, text, numbers and children of `shape`, whose arrays are copied.
// The children must live as long as the pool. The shape's flags may have TERM_INCOMPLETE and
// TERM_SPELLING. A term deeper than LIMIT_TERM_DEPTH is unknown, so that functions over terms may
// recurse.
const Term *term_make(TermPool *pool, const Term *shape);
const Term *term_list(TermPool *pool, const Term *const *children, uint32_t count);
const Term *term_alias(TermPool *pool, Name name, Str spelling);
// A copy, with all that it holds, of another pool's term.
const Term *term_import(TermPool *pool, const Term *term);
void term_pool_free(TermPool *pool);

static inline uint64_t term_hash(const Term *term) {
  return term ? term->hash : 0;
}

static inline bool term_is(const Term *term, unsigned kind) {
  return term && term->kind == kind;
}

static inline const Term *term_child(const Term *term, uint32_t index) {
  return term && index < term->child_count ? term->children[index] : NULL;
}

static inline bool term_is_certain(const Term *term) {
  return term && !(term->flags & (TERM_UNRESOLVED | TERM_INCOMPLETE));
}

static inline bool term_equal(const Term *a, const Term *b) {
  return a && b && a->hash == b->hash;
}

bool term_differs_despite_spelling(const Term *a, const Term *b);

// Whether two terms surely differ. Not the opposite of term_equal: an error needs this one.
static inline bool term_differs(const Term *a, const Term *b) {
  if (!term_is_certain(a) || !term_is_certain(b) || a->hash == b->hash)
    return false;
  return !((a->flags | b->flags) & TERM_LOOSE) || term_differs_despite_spelling(a, b);
}
