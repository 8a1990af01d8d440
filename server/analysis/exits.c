#include "analysis/exits.h"

#include <stdbool.h>
#include <string.h>

// LLVM's search can take quadratic time. After this many rounds over the graph, any node of an
// endless loop will do.
enum { MOST_ROUNDS = 64 };

// Marks what reaches `node`, without going on from marked nodes.
static void mark_ancestors(const Graph *predecessors, uint32_t node, bool *marked) {
  Indices stack = {0};
  marked[node] = true;
  vec_push(&stack, node);
  while (stack.count) {
    uint32_t at = vec_pop(&stack);
    GRAPH_EACH (from, predecessors, at) {
      if (!marked[*from])
        vec_push(&stack, *from);
      marked[*from] = true;
    }
  }
  vec_free(&stack);
}

typedef struct {
  Graph successors; // in rising order, so that swapping a branch's targets changes nothing
  uint32_t *seen_from;
  uint64_t steps, most_steps;
} Search;

// The last node of a depth-first walk from `start`.
static uint32_t furthest_from(Search *search, uint32_t start) {
  uint32_t last = start;
  Indices stack = {0};
  vec_push(&stack, start);
  while (stack.count && search->steps < search->most_steps) {
    uint32_t node = vec_pop(&stack);
    search->steps++;
    if (search->seen_from[node] == start)
      continue;
    search->seen_from[node] = start;
    last = node;
    GRAPH_EACH (to, &search->successors, node)
      vec_push(&stack, *to);
  }
  vec_free(&stack);
  return last;
}

static void add_endless_loops(const Graph *predecessors, bool *leaves, Indices *out) {
  uint32_t count = predecessors->count;
  Search search = {.successors = graph_reverse(predecessors),
                   .seen_from = graph_node_array(count),
                   .most_steps = ((uint64_t)count + predecessors->first[count]) * MOST_ROUNDS};
  Indices candidates = {0};
  for (uint32_t node = 0; node < count; node++) {
    if (leaves[node])
      continue;
    vec_push(&candidates, furthest_from(&search, node));
    mark_ancestors(predecessors, vec_last(&candidates), leaves);
  }
  // A candidate that leads to another is not needed, and it can only lead to a later one.
  memset(leaves, false, count);
  while (candidates.count) {
    uint32_t candidate = vec_pop(&candidates);
    if (leaves[candidate])
      continue;
    vec_push(out, candidate);
    mark_ancestors(predecessors, candidate, leaves);
  }
  vec_free(&candidates);
  graph_free(&search.successors);
  free(search.seen_from);
}

void graph_exits(const Graph *successors, const Graph *predecessors, Indices *out) {
  bool *leaves = xcalloc((size_t)successors->count + 1, sizeof(bool));
  for (uint32_t node = 0; node < successors->count; node++) {
    if (graph_degree(successors, node))
      continue;
    vec_push(out, node);
    mark_ancestors(predecessors, node, leaves);
  }
  if (memchr(leaves, false, successors->count))
    add_endless_loops(predecessors, leaves, out);
  free(leaves);
}
