// What follows from a graph and its dominator tree: frontiers, loops and irreducible regions.
// Nodes that the root does not reach are in none of them. A back edge is one whose target dominates
// its source.
#pragma once

#include "analysis/dominators.h"

#define NO_LOOP UINT32_MAX

// A natural loop: all that reaches a back edge to `header` without passing it.
typedef struct {
  uint32_t header;
  uint32_t parent; // the loop around it, which comes earlier, or NO_LOOP
  uint32_t depth;  // 1 for an outermost loop
  uint32_t size;   // in nodes, with those of inner loops
} Loop;

typedef struct {
  VEC(Loop) natural;
  // An irreducible region is a largest set of nodes that reach each other without a back edge.
  uint32_t irreducible_count;
  // By node; NO_LOOP for none.
  uint32_t *innermost, *irreducible;
} Loops;

Loops loops_find(const Graph *successors, const Graph *predecessors, const DomTree *dominators);
void loops_free(Loops *loops);

// Appends, in rising order, the nodes just past what `node` dominates. For post-dominance, pass the
// predecessors.
void dominance_frontier(const Graph *successors, const DomTree *tree, uint32_t node, Indices *out);
