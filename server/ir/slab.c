#include "ir/slab.h"

#include "base/os.h"

#include <stdlib.h>

enum { SHARED_BYTES = 3 * OS_LARGE_PAGE_BYTES, USUAL_MODEL_BYTES = 32 * 1024 };

Slab *slab_new(bool is_shared) {
  Slab *slab = xmalloc(sizeof *slab);
  *slab = (Slab){.users = 1, .is_shared = is_shared};
  if (is_shared)
    arena_add_large_pages(&slab->terms.arena, SHARED_BYTES);
  return slab;
}

void slab_release(Slab *slab) {
  if (!slab || --slab->users > 0)
    return;
  term_pool_free(&slab->terms);
  free(slab);
}

bool slab_has_room(const Slab *slab) {
  const Arena *arena = &slab->terms.arena;
  return slab->is_shared && arena->total - arena->left + USUAL_MODEL_BYTES < SHARED_BYTES;
}
