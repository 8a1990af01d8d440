#include "ir/slab.h"

#include <stdlib.h>

// Large pages for these gain nothing in a virtual machine, and are slower there after a pause.
enum { SHARED_BYTES = 6 * 1024 * 1024, USUAL_MODEL_BYTES = 32 * 1024 };

Slab *slab_new(bool is_shared) {
  Slab *slab = xmalloc(sizeof *slab);
  *slab = (Slab){.users = 1, .is_shared = is_shared};
  if (is_shared)
    arena_add_block(&slab->terms.arena, SHARED_BYTES);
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
