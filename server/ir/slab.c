#include "ir/slab.h"

#include "base/os.h"

#include <stdlib.h>

enum { SHARED_BYTES = 3 * OS_LARGE_PAGE_BYTES, USUAL_MODEL_BYTES = 32 * 1024 };

Slab *slab_new(SlabKind kind) {
  Slab *slab = xmalloc(sizeof *slab);
  *slab = (Slab){.users = 1, .is_shared = kind != SLAB_OF_ONE_MODEL};
  if (kind == SLAB_SHARED)
    arena_add_block(&slab->terms.arena, SHARED_BYTES);
  if (kind == SLAB_ON_LARGE_PAGES)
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
