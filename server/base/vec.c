#include "base/vec.h"

#include <string.h>

void *vec_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
  size_t grown = (size_t)*capacity * 2;
  if (grown < wanted || grown > UINT32_MAX)
    grown = wanted < 4 ? 4 : wanted;
  void *moved = xrealloc(items, grown * item_size);
  *capacity = (uint32_t)grown;
  return moved;
}

void vec_shift(void *items, size_t from, size_t to, size_t count, size_t item_size) {
  if (count && from != to)
    memmove((char *)items + to * item_size, (char *)items + from * item_size, count * item_size);
}

// Most lists are gathered in the order of the text, and so are sorted already.
void vec_sort_items(void *items, size_t count, size_t item_size,
                    int (*compare)(const void *, const void *)) {
  const char *item = items;
  for (size_t i = 1; i < count; i++, item += item_size) {
    if (compare(item, item + item_size) > 0) {
      qsort(items, count, item_size, compare);
      return;
    }
  }
}
