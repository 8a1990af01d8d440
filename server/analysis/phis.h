// Phis and block arguments, as one concept: a value with an incoming value for each edge.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  uint32_t block; // the predecessor, or NO_BLOCK if it is undefined
  const Op *op;   // the phi or branch that `ref` belongs to
  const Ref *ref; // a value or a NAME_LITERAL; NULL where the edge does not say what it passes
} Incoming;

typedef VEC(Incoming) IncomingList;

// The REF_ARGUMENT that follows an edge or one of its arguments, or NULL.
const Ref *edge_next_argument(const Op *op, const Ref *after);
uint32_t edge_argument_count(const Op *op, const Ref *edge);
// The REF_PREDECESSOR that goes with a REF_INCOMING, or NULL.
const Ref *phi_entry_block(const Op *phi, const Ref *incoming);

// Whether `def` is the result of a phi, or an argument of a block other than the entry.
bool def_is_phi(const Def *def);
void analysis_incoming(Analysis *analysis, const Def *phi, IncomingList *out);
// The spelling of the only value that a phi can carry, through any other phis, or NULL.
const char *phi_only_value(const Def *phi);
// Of a phi that has one: whether that spelling is defined, and means the same in `region`.
bool phi_only_value_is_named_in(const Def *phi, const Region *region);

// For the update: if the region's trivial phis are stale, finds them and queues those that changed.
void update_trivial_phis(Analysis *analysis, Region *region);
void forget_trivial_phis(Region *region);
