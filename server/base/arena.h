// Memory that is freed all at once. A zeroed arena is empty.
#pragma once

#include "base/memory.h"
#include "base/str.h"

#include <stdarg.h>

typedef struct {
  struct ArenaBlock *blocks;
  char *next;
  size_t left;
  size_t total;
} Arena;

// Zeroed, and aligned to eight bytes.
void *arena_alloc(Arena *arena, size_t size);
// The same, but not zeroed.
void *arena_take(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
void *arena_copy(Arena *arena, const void *bytes, size_t size);
// The results are NUL-terminated.
char *arena_string(Arena *arena, Str str);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
// Makes the next `size` bytes come from one block.
void arena_add_block(Arena *arena, size_t size);
// Frees everything. The arena can be used again.
void arena_free(Arena *arena);
