#include "ir/term.h"

#include "base/limits.h"
#include "base/vec.h"

static uint64_t hash_shape(const Term *shape, unsigned flags) {
  uint64_t hash = hash_step((uint64_t)shape->kind << 48 | shape->child_count,
                            (uint64_t)(flags & (TERM_INCOMPLETE | TERM_SPELLING)) << 32);
  if (shape->text.size)
    hash = hash_seeded(shape->text, hash);
  EACH (number, shape->numbers, shape->number_count)
    hash = hash_step(hash, (uint64_t)*number);
  EACH (child, shape->children, shape->child_count)
    hash = hash_step(hash, term_hash(*child));
  return hash_scramble(hash) | 1;
}

static const Term *store(TermPool *pool, const Term *source) {
  Arena *arena = &pool->arena;
  Term *term = arena_copy(arena, source, sizeof *source);
  term->children =
      arena_copy(arena, source->children, source->child_count * sizeof *source->children);
  term->numbers =
      arena_copy(arena, source->numbers, source->number_count * sizeof *source->numbers);
  term->text.data = source->text.size ? arena_string(arena, source->text) : "";
  map_insert(&pool->by_hash, term->hash)->constant = term;
  return term;
}

const Term *term_make(TermPool *pool, const Term *shape) {
  unsigned flags = shape->flags & TERM_INCOMPLETE;
  if (shape->flags & TERM_SPELLING)
    flags |= TERM_SPELLING | TERM_LOOSE;
  if (shape->kind == TERM_ALIAS || shape->kind == TERM_DERIVED)
    flags |= TERM_UNRESOLVED;
  unsigned depth = 0;
  EACH (child, shape->children, shape->child_count) {
    flags |= *child ? (*child)->flags & ~TERM_SPELLING : TERM_INCOMPLETE;
    if (*child && (*child)->depth >= depth)
      depth = (*child)->depth + 1;
  }
  if (depth > LIMIT_TERM_DEPTH)
    return NULL;
  uint64_t hash = hash_shape(shape, flags);
  const Term *known = map_get(&pool->by_hash, hash);
  if (known)
    return known;
  Term term = *shape;
  term.hash = hash;
  term.flags = (uint8_t)flags;
  term.depth = (uint16_t)depth;
  return store(pool, &term);
}

const Term *term_list(TermPool *pool, const Term *const *children, uint32_t count) {
  return term_make(pool, &(Term){.kind = TERM_LIST, .children = children, .child_count = count});
}

const Term *term_alias(TermPool *pool, Name name, Str spelling) {
  int64_t number = (int64_t)name;
  return term_make(
      pool, &(Term){.kind = TERM_ALIAS, .numbers = &number, .number_count = 1, .text = spelling});
}

const Term *term_import(TermPool *pool, const Term *term) {
  if (!term)
    return NULL;
  const Term *known = map_get(&pool->by_hash, term->hash);
  if (known)
    return known;
  const Term *copy = store(pool, term);
  EACH (child, (const Term **)copy->children, copy->child_count)
    *child = term_import(pool, *child);
  return copy;
}

static bool same_numbers(const Term *a, const Term *b) {
  return a->number_count == b->number_count &&
         (!a->number_count ||
          memcmp(a->numbers, b->numbers, a->number_count * sizeof *a->numbers) == 0);
}

// Whether `longer` has a child that `shorter` lacks, other than a spelling of the defaults.
static bool has_extra_child(const Term *longer, const Term *shorter) {
  for (uint32_t i = shorter->child_count; i < longer->child_count; i++)
    if (!(longer->children[i]->flags & TERM_SPELLING))
      return true;
  return false;
}

static bool differs_within(const Term *a, const Term *b, uint32_t *budget) {
  if (a->hash == b->hash || !*budget)
    return false;
  --*budget;
  if (!((a->flags | b->flags) & TERM_LOOSE))
    return true;
  if ((a->flags | b->flags) & TERM_SPELLING) {
    if (a->kind != b->kind || !same_numbers(a, b))
      return false;
  } else if (a->kind != b->kind || !same_numbers(a, b) || !str_equal(a->text, b->text) ||
             has_extra_child(a, b) || has_extra_child(b, a)) {
    return true;
  }
  for (uint32_t i = 0; i < a->child_count && i < b->child_count; i++)
    if (differs_within(a->children[i], b->children[i], budget))
      return true;
  return false;
}

// Aliases can make a term huge, so the search is cut short.
bool term_differs_despite_spelling(const Term *a, const Term *b) {
  enum { MOST_COMPARED = 256 };
  return differs_within(a, b, &(uint32_t){MOST_COMPARED});
}

void term_pool_free(TermPool *pool) {
  arena_free(&pool->arena);
  map_free(&pool->by_hash);
}
