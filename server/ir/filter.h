// Where a name lies in a segment model's Bloom filter. All of its bits are in one word, so that
// asking thousands of segment models touches one cache line of each.
#pragma once

#include "ir/model.h"

typedef struct {
  uint32_t word;
  uint64_t bits;
} FilterProbe;

static inline FilterProbe filter_probe(Name name) {
  uint64_t hash = name * 0x9e3779b97f4a7c15U;
  uint64_t bits = (uint64_t)1 << (hash >> 58) | (uint64_t)1 << (hash >> 52 & 63) |
                  (uint64_t)1 << (hash >> 46 & 63);
  return (FilterProbe){(uint32_t)(hash >> 36) % MODEL_FILTER_WORDS, bits};
}

// `filter` has MODEL_FILTER_WORDS words.
static inline void filter_add(uint64_t *filter, Name name) {
  FilterProbe probe = filter_probe(name);
  filter[probe.word] |= probe.bits;
}

static inline bool filter_may_hold(const uint64_t *filter, Name name) {
  FilterProbe probe = filter_probe(name);
  return (filter[probe.word] & probe.bits) == probe.bits;
}
