#include "base/hash.h"

// Compiled in here, so that only its header is needed, and only by this file.
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_seeded(Str str, uint64_t seed) {
  return XXH3_64bits_withSeed(str.data, str.size, seed);
}
