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

static inline uint64_t hash_str(Str str) {
  uint64_t hash = str.size;
  uint64_t word = 0;
  for (; str.size >= sizeof word; str = str_from(str, sizeof word)) {
    memcpy(&word, str.data, sizeof word);
    hash = hash_combine(hash, word);
  }
  word = 0;
  for (size_t i = 0; i < str.size; i++)
    word = word << 8 | (unsigned char)str.data[i];
  return hash_combine(hash, word);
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
