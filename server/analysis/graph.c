#include "analysis/graph.h"

#include <stdbool.h>
#include <string.h>

// Edges are placed by a counting sort. While they are, first[node + 1] is the next free place of
// `node`, which leaves it at the node's end.
static Graph graph_with_room(uint32_t count, uint32_t edge_count) {
  return (Graph){count, xcalloc((size_t)count + 2, sizeof(uint32_t)),
                 xcalloc((size_t)edge_count + 1, sizeof(uint32_t))};
}

static void count_edge(Graph *graph, uint32_t from) {
  graph->first[from + 2]++;
}

static void sum_counts(Graph *graph) {
  for (uint32_t node = 0; node < graph->count; node++)
    graph->first[node + 2] += graph->first[node + 1];
}

static void place_edge(Graph *graph, uint32_t from, uint32_t to) {
  graph->targets[graph->first[from + 1]++] = to;
}

Graph graph_from_edges(uint32_t count, const GraphEdge *edges, uint32_t edge_count) {
  Graph graph = graph_with_room(count, edge_count);
  EACH (edge, edges, edge_count)
    count_edge(&graph, edge->from);
  sum_counts(&graph);
  EACH (edge, edges, edge_count)
    place_edge(&graph, edge->from, edge->to);
  return graph;
}

Graph graph_reverse(const Graph *graph) {
  uint32_t edge_count = graph->first[graph->count];
  Graph reverse = graph_with_room(graph->count, edge_count);
  EACH (target, graph->targets, edge_count)
    count_edge(&reverse, *target);
  sum_counts(&reverse);
  for (uint32_t node = 0; node < graph->count; node++)
    GRAPH_EACH (target, graph, node)
      place_edge(&reverse, *target, node);
  return reverse;
}

void graph_free(Graph *graph) {
  free(graph->first);
  free(graph->targets);
  *graph = (Graph){0};
}

uint32_t *graph_node_array(uint32_t count) {
  size_t size = ((size_t)count + 1) * sizeof(uint32_t);
  return memset(xmalloc(size), 0xff, size);
}

static void reverse_from(Indices *list, uint32_t start) {
  for (uint32_t low = start, high = list->count; low + 1 < high; low++, high--) {
    uint32_t item = list->items[low];
    list->items[low] = list->items[high - 1];
    list->items[high - 1] = item;
  }
}

void graph_reverse_postorder(const Graph *graph, uint32_t root, Indices *out) {
  uint32_t start = out->count;
  uint32_t *edges_left = graph_node_array(graph->count);
  Indices stack = {0};
  vec_push(&stack, root);
  edges_left[root] = graph_degree(graph, root);
  while (stack.count) {
    uint32_t node = vec_last(&stack);
    if (!edges_left[node]) {
      vec_push(out, vec_pop(&stack));
      continue;
    }
    // Taking the last edge first puts the first target first in the result.
    uint32_t target = graph_targets(graph, node)[--edges_left[node]];
    if (edges_left[target] == NO_BLOCK) {
      edges_left[target] = graph_degree(graph, target);
      vec_push(&stack, target);
    }
  }
  reverse_from(out, start);
  vec_free(&stack);
  free(edges_left);
}
