// 64-bit hashes, good enough to stand for what was hashed. They are not cryptographic.
#pragma once

#include "base/str.h"

static inline uint64_t hash_scramble(uint64_t value) {
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93U;
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93U;
  return value ^ (value >> 32);
}

// Order matters.
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
  return hash_scramble(hash * 0x9e3779b97f4a7c15U + value + 0x632be59bd9b4e019U);
}

// The same with a third of the work, for a run of values that hash_scramble then finishes.
static inline uint64_t hash_step(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0xd6e8feb86659fd93U;
  return (hash ^ (hash >> 32)) + 0x632be59bd9b4e019U;
}

// XXH3. Different seeds give unrelated hashes.
uint64_t hash_seeded(Str str, uint64_t seed);

static inline uint64_t hash_str(Str str) {
  return hash_seeded(str, 0);
}

// The hash of a sequence, which comes out the same however the sequence is split and joined.
typedef struct {
  uint64_t value, scale;
} SequenceHash;

#define SEQUENCE_EMPTY ((SequenceHash){0, 1})

static inline void sequence_join(SequenceHash *sequence, SequenceHash tail) {
  sequence->value = sequence->value * tail.scale + tail.value;
  sequence->scale *= tail.scale;
}

static inline void sequence_add(SequenceHash *sequence, uint64_t item) {
  sequence_join(sequence, (SequenceHash){item, 0x9e3779b97f4a7c15U});
}
