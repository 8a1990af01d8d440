#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

// Every segment model has an arena, and most of those stay small.
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 64 * 1024 };

struct ArenaBlock {
  struct ArenaBlock *previous;
  char bytes[];
};

static char *add_block(Arena *arena, size_t size) {
  struct ArenaBlock *block = xmalloc(sizeof *block + size);
  block->previous = arena->blocks;
  arena->blocks = block;
  arena->total += size;
  return block->bytes;
}

void *arena_take(Arena *arena, size_t size) {
  size = size ? (size + 7) & ~(size_t)7 : 8;
  if (size > arena->left) {
    size_t block =
        SMALLEST_BLOCK + (arena->total / 2 < LARGEST_BLOCK ? arena->total / 2 : LARGEST_BLOCK);
    if (size > block / 2)
      return add_block(arena, size);
    arena->next = add_block(arena, block);
    arena->left = block;
  }
  void *memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

void arena_add_block(Arena *arena, size_t size) {
  arena->next = add_block(arena, size);
  arena->left = size;
}

void *arena_alloc(Arena *arena, size_t size) {
  return memset(arena_take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  return size ? memcpy(arena_take(arena, size), bytes, size) : NULL;
}

char *arena_string(Arena *arena, Str str) {
  char *copy = arena_take(arena, str.size + 1);
  if (str.size)
    memcpy(copy, str.data, str.size);
  copy[str.size] = '\0';
  return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
  va_end(measured);
  char *string = arena_take(arena, size);
  vsnprintf(string, size, format, arguments);
  return string;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *string = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return string;
}

void arena_free(Arena *arena) {
  while (arena->blocks) {
    struct ArenaBlock *previous = arena->blocks->previous;
    free(arena->blocks);
    arena->blocks = previous;
  }
  *arena = (Arena){0};
}
