// Phis and block arguments, as one concept: a value with an incoming value for each edge.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  uint32_t block; // the predecessor, or NO_BLOCK if it is undefined
  const Op *op;   // the phi or branch that `ref` belongs to
  const Ref *ref; // a value or a NAME_LITERAL; NULL where the edge does not say what it passes
} Incoming;

typedef VEC(Incoming) IncomingList;

// Whether `def` is the result of a phi, or an argument of a block other than the entry.
bool def_is_phi(const Def *def);
void analysis_incoming(Analysis *analysis, const Def *phi, IncomingList *out);
// The spelling of the only value that a phi can carry, through any other phis, or NULL.
const char *phi_only_value(const Def *phi);
