#include "base/library_memory.h"

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <tree_sitter/api.h>

// A parser that was left halfway could not be freed. Trees are small, so the reserve is enough.
static void *tree_realloc(void *memory, size_t size) {
  memory_begin_insisting();
  void *moved = xrealloc(memory, size);
  memory_end_insisting();
  return moved;
}

static void *tree_malloc(size_t size) {
  return tree_realloc(NULL, size);
}

static void *tree_calloc(size_t count, size_t size) {
  memory_begin_insisting();
  void *memory = xcalloc(count, size);
  memory_end_insisting();
  return memory;
}

void library_memory_install(void) {
  cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = xmalloc, .free_fn = free});
  ts_set_allocator(tree_malloc, tree_calloc, tree_realloc, free);
}
