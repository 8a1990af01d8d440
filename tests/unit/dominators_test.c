// Holds dominator trees, frontiers and loops to their definitions. A dominates B if removing A cuts
// B off from the root.
#include "analysis/loops.h"
#include "support/expect.h"

enum { MAX_NODES = 40, ROUNDS = 3000, LARGE = 200000 };

typedef uint64_t Set;
typedef VEC(GraphEdge) Edges;

typedef struct {
  Graph successors, predecessors;
  DomTree tree;
  Set reached;
  Set dominated[MAX_NODES];
} Sample;

static Set only(uint32_t node) {
  return (Set)1 << node;
}

static Set set_of(const uint32_t *nodes, uint32_t count) {
  Set set = 0;
  EACH (node, nodes, count)
    set |= only(*node);
  return set;
}

static Set neighbours(const Graph *graph, Set from) {
  Set set = 0;
  for (uint32_t node = 0; node < graph->count; node++)
    if (from & only(node))
      set |= set_of(graph_targets(graph, node), graph_degree(graph, node));
  return set;
}

// `from` and all that it reaches, inside `allowed`.
static Set closure(const Graph *graph, Set from, Set allowed) {
  Set reached = from & allowed;
  for (Set fresh = reached; fresh; reached |= fresh)
    fresh = neighbours(graph, fresh) & allowed & ~reached;
  return reached;
}

static Sample sample_of(uint32_t count, Edges *edges) {
  Sample sample = {.successors = graph_from_edges(count, edges->items, edges->count)};
  sample.predecessors = graph_reverse(&sample.successors);
  sample.tree = dom_tree_build(&sample.successors, &sample.predecessors, 0);
  vec_free(edges);
  return sample;
}

static Sample random_sample(Random *random) {
  uint32_t count = 1 + random_below(random, MAX_NODES);
  Edges edges = {0};
  for (uint32_t node = 0; node + 1 < count; node++)
    if (random_below(random, 12))
      vec_push(&edges, (GraphEdge){node, node + 1});
  for (uint32_t extra = random_below(random, 2 * count); extra > 0; extra--) {
    uint32_t at = random_below(random, edges.count + 1);
    vec_splice(&edges, at, 0, 1);
    edges.items[at].from = random_below(random, count);
    edges.items[at].to = random_below(random, count);
  }
  Sample sample = sample_of(count, &edges);
  sample.reached = closure(&sample.successors, 1, ~(Set)0);
  for (uint32_t node = 0; node < count; node++)
    sample.dominated[node] = sample.reached & ~closure(&sample.successors, 1, ~only(node));
  return sample;
}

static void sample_free(Sample *sample) {
  graph_free(&sample->successors);
  graph_free(&sample->predecessors);
  dom_tree_free(&sample->tree);
}

// The node that dominates all of `nodes` and the fewest others.
static uint32_t nearest_dominator(const Sample *sample, Set nodes, uint32_t excluded) {
  uint32_t best = NO_BLOCK;
  for (uint32_t node = 0; node < sample->tree.count; node++)
    if (node != excluded && (sample->dominated[node] & nodes) == nodes &&
        (best == NO_BLOCK || sample->dominated[best] & only(node)))
      best = node;
  return best;
}

static void check_frontier(const Sample *sample, uint32_t node) {
  Indices frontier = {0};
  dominance_frontier(&sample->successors, &sample->tree, node, &frontier);
  Set dominated = sample->dominated[node];
  Set expected = neighbours(&sample->successors, dominated) & ~(dominated & ~only(node));
  EXPECT(set_of(frontier.items, frontier.count) == expected);
  EXPECT(frontier.count == (uint32_t)__builtin_popcountll(expected));
  vec_free(&frontier);
}

static void check_tree(const Sample *sample) {
  const DomTree *tree = &sample->tree;
  EXPECT(!dom_tree_self_check(tree, &sample->successors, 0));
  for (uint32_t a = 0; a < tree->count; a++) {
    EXPECT(tree->parent[a] == nearest_dominator(sample, only(a), a));
    Indices children = {0};
    dom_tree_children(tree, a, &children);
    for (uint32_t b = 0; b < tree->count; b++) {
      EXPECT(dom_tree_dominates(tree, a, b) == !!(sample->dominated[a] & only(b)));
      EXPECT(dom_tree_common(tree, a, b) == nearest_dominator(sample, only(a) | only(b), NO_BLOCK));
      EXPECT((tree->parent[b] == a) == !!(set_of(children.items, children.count) & only(b)));
    }
    vec_free(&children);
    check_frontier(sample, a);
  }
}

static void check_natural_loops(const Sample *sample, const Loops *loops) {
  Set bodies[MAX_NODES] = {0}; // by header
  uint32_t count = sample->tree.count;
  for (uint32_t node = 0; node < count; node++) {
    uint32_t depth = 0;
    for (uint32_t at = loops->innermost[node]; at != NO_LOOP; depth++) {
      bodies[loops->natural.items[at].header] |= only(node);
      at = loops->natural.items[at].parent;
    }
    EXPECT(!depth || loops->natural.items[loops->innermost[node]].depth == depth);
  }
  VEC_EACH (loop, &loops->natural)
    EXPECT(loop->size == (uint32_t)__builtin_popcountll(bodies[loop->header]));
  for (uint32_t node = 0; node < count; node++) {
    Set latches = neighbours(&sample->predecessors, only(node)) & sample->dominated[node];
    Set body = closure(&sample->predecessors, latches, sample->reached & ~only(node));
    EXPECT(bodies[node] == (latches ? body | only(node) : 0));
  }
}

static void check_irreducible_regions(const Sample *sample, const Loops *loops) {
  uint32_t count = sample->tree.count;
  Edges edges = {0};
  for (uint32_t node = 0; node < count; node++)
    GRAPH_EACH (target, &sample->successors, node)
      if (!(sample->dominated[*target] & only(node)))
        vec_push(&edges, (GraphEdge){node, *target});
  Sample forward = sample_of(count, &edges);
  for (uint32_t node = 0; node < count; node++) {
    Set expected = closure(&forward.successors, only(node), sample->reached) &
                   closure(&forward.predecessors, only(node), sample->reached);
    Set region = 0;
    for (uint32_t other = 0; other < count && loops->irreducible[node] != NO_LOOP; other++)
      region |= loops->irreducible[other] == loops->irreducible[node] ? only(other) : 0;
    EXPECT(region == (expected == only(node) ? 0 : expected));
  }
  sample_free(&forward);
}

static void test_self_check_finds_a_stale_tree(void) {
  GraphEdge triangle[] = {{0, 1}, {1, 2}, {0, 2}};
  Edges chain = {0};
  vec_push(&chain, triangle[0]);
  vec_push(&chain, triangle[1]);
  Sample sample = sample_of(3, &chain);
  Graph other = graph_from_edges(3, triangle, COUNT_OF(triangle));
  EXPECT(dom_tree_self_check(&sample.tree, &other, 0));
  graph_free(&other);
  sample_free(&sample);
}

// Too deep for recursion, and the worst case of plain Semi-NCA.
static void test_fan_behind_a_long_chain(void) {
  Edges edges = {0};
  for (uint32_t node = 0; node < LARGE; node++)
    vec_push(&edges, (GraphEdge){node, node + 1});
  for (uint32_t node = LARGE + 1; node < 2 * LARGE; node++) {
    vec_push(&edges, (GraphEdge){LARGE, node});
    vec_push(&edges, (GraphEdge){1, node});
  }
  Sample sample = sample_of(2 * LARGE, &edges);
  EXPECT(sample.tree.level[LARGE] == LARGE);
  EXPECT(sample.tree.parent[2 * LARGE - 1] == 1);
  sample_free(&sample);
}

int main(void) {
  Random random = {1};
  for (uint32_t round = 0; round < ROUNDS; round++) {
    Sample sample = random_sample(&random);
    check_tree(&sample);
    Loops loops = loops_find(&sample.successors, &sample.predecessors, &sample.tree);
    check_natural_loops(&sample, &loops);
    check_irreducible_regions(&sample, &loops);
    loops_free(&loops);
    sample_free(&sample);
  }
  test_self_check_finds_a_stale_tree();
  test_fan_behind_a_long_chain();
  return test_result();
}
