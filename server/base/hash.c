#include "base/hash.h"

// Compiled in here, so that only its header is needed, and only by this file.
#define XXH_INLINE_ALL
#include <xxhash.h>

// XXH3 only adds the seed to a short input, so that "113" with one seed can be "114" with the next.
uint64_t hash_seeded(Str str, uint64_t seed) {
  return XXH3_64bits_withSeed(str.data, str.size, hash_scramble(seed));
}
