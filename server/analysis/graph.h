// A directed graph in compressed form. Parallel edges are kept.
#pragma once

#include "base/vec.h"

#define NO_BLOCK UINT32_MAX

typedef struct {
  uint32_t from, to;
} GraphEdge;

typedef struct {
  uint32_t count;
  uint32_t *first; // count + 1 indices into `targets`
  uint32_t *targets;
} Graph;

// Each node keeps its edges in the order given.
Graph graph_from_edges(uint32_t count, const GraphEdge *edges, uint32_t edge_count);
Graph graph_reverse(const Graph *graph);
void graph_free(Graph *graph);

static inline uint32_t graph_degree(const Graph *graph, uint32_t node) {
  return graph->first[node + 1] - graph->first[node];
}

static inline const uint32_t *graph_targets(const Graph *graph, uint32_t node) {
  return graph->targets + graph->first[node];
}

// Declares `target` as a pointer to the end of each edge of `node` in turn.
#define GRAPH_EACH(target, graph, node)                                                            \
  EACH (target, graph_targets(graph, node), graph_degree(graph, node))

// An array by node, filled with NO_BLOCK. The caller frees it.
uint32_t *graph_node_array(uint32_t count);

// Appends the nodes that `root` reaches.
void graph_reverse_postorder(const Graph *graph, uint32_t root, Indices *out);
