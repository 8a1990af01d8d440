// The memory of segment models: their arrays, terms and bindings. A model that is lowered after an
// edit has a slab to itself. When a large document is opened, many share one, which then
// holds each term once. A slab is freed with the last of its models.
#pragma once

#include "ir/term.h"

// One thread at a time may use it.
typedef struct {
  TermPool terms; // its arena holds the rest too
  uint32_t users;
  bool is_shared;
} Slab;

// It has one user.
Slab *slab_new(bool is_shared);
// `slab` may be NULL.
void slab_release(Slab *slab);
// Whether another segment model should go into it.
bool slab_has_room(const Slab *slab);
