// Growable arrays. A zeroed one is empty. The macros may evaluate the vector more than once.
#pragma once

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>

#define VEC(Type)                                                                                  \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

typedef VEC(uint32_t) Indices;

void *vec_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size);
void vec_sort_items(void *items, size_t count, size_t item_size,
                    int (*compare)(const void *, const void *));
void vec_shift(void *items, size_t from, size_t to, size_t count, size_t item_size);

#define VEC_ITEM_SIZE(vec) sizeof(__typeof__(*(vec)->items))

#define vec_reserve(vec, wanted)                                                                   \
  ((void)((size_t)(wanted) > (vec)->capacity &&                                                    \
          ((vec)->items =                                                                          \
               vec_grow((vec)->items, &(vec)->capacity, (wanted), VEC_ITEM_SIZE(vec)))))

// The item is computed first, so it may read the vector.
#define vec_push(vec, ...)                                                                         \
  do {                                                                                             \
    __typeof__(*(vec)->items) pushed_ = __VA_ARGS__;                                               \
    vec_reserve(vec, (size_t)(vec)->count + 1);                                                    \
    (vec)->items[(vec)->count++] = pushed_;                                                        \
  } while (0)

// Replaces `removed` items at `at` by `added` ones, which the caller then fills.
#define vec_splice(vec, at, removed, added)                                                        \
  do {                                                                                             \
    vec_reserve(vec, (size_t)(vec)->count - (removed) + (added));                                  \
    vec_shift((vec)->items, (at) + (removed), (at) + (added), (vec)->count - (at) - (removed),     \
              VEC_ITEM_SIZE(vec));                                                                 \
    (vec)->count = (vec)->count - (removed) + (added);                                             \
  } while (0)

#define vec_sort(vec, compare)                                                                     \
  vec_sort_items((vec)->items, (vec)->count, VEC_ITEM_SIZE(vec), compare)
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

// Declares `item` as a pointer to each element in turn. The array must not move meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared, and no expression
#define EACH(item, array, count)                                                                   \
  for (__typeof__(&*(array)) item = (array), item##_end = (item) ? (item) + (count) : NULL;        \
       (item) != item##_end; (item)++)
// NOLINTEND(bugprone-macro-parentheses)
#define VEC_EACH(item, vec) EACH (item, (vec)->items, (vec)->count)
