#include "analysis/dominators.h"

// A reached node. Vertices stand in depth-first preorder, and name each other by that position.
typedef struct {
  uint32_t node;
  uint32_t dominator; // the parent in the search, until the immediate dominator is known
  uint32_t semi;
  uint32_t ancestor, best; // the compressed path upwards, and the least `semi` along it
  uint32_t jump;           // a dominator further up: see link_dominator
  uint32_t level;
} Vertex;

typedef struct {
  VEC(Vertex) vertices;
  uint32_t *vertex_of; // by node
  Indices stack;
} Search;

static void visit(Search *search, uint32_t node, uint32_t parent) {
  uint32_t vertex = search->vertices.count;
  search->vertex_of[node] = vertex;
  vec_push(&search->vertices,
           (Vertex){.node = node, .dominator = parent, .semi = parent, .ancestor = parent});
}

static void search_depth_first(Search *search, const Graph *graph, uint32_t root) {
  vec_reserve(&search->vertices, graph->count);
  visit(search, root, 0);
  uint32_t vertex = 0;
  uint32_t edge = graph->first[root];
  for (;;) {
    const Vertex *current = &search->vertices.items[vertex];
    if (edge < graph->first[current->node + 1]) {
      uint32_t target = graph->targets[edge++];
      if (search->vertex_of[target] != NO_BLOCK)
        continue;
      vec_push(&search->stack, edge);
      visit(search, target, vertex);
      vertex = search->vertex_of[target];
      edge = graph->first[target];
    } else if (search->stack.count) {
      vertex = current->dominator;
      edge = vec_pop(&search->stack);
    } else {
      return;
    }
  }
}

// The least semidominator among `vertex` and those of its ancestors that come after `limit`.
static uint32_t least_semi(Search *search, uint32_t vertex, uint32_t limit) {
  Vertex *vertices = search->vertices.items;
  for (uint32_t at = vertex; vertices[at].ancestor > limit; at = vertices[at].ancestor)
    vec_push(&search->stack, at);
  while (search->stack.count) {
    Vertex *below = &vertices[vec_pop(&search->stack)];
    const Vertex *above = &vertices[below->ancestor];
    if (above->best < below->best)
      below->best = above->best;
    below->ancestor = above->ancestor;
  }
  return vertices[vertex].best;
}

static void find_semidominators(Search *search, const Graph *predecessors) {
  for (uint32_t i = search->vertices.count; i-- > 1;) {
    Vertex *vertex = &search->vertices.items[i];
    GRAPH_EACH (predecessor, predecessors, vertex->node) {
      uint32_t from = search->vertex_of[*predecessor];
      if (from == NO_BLOCK)
        continue;
      uint32_t semi = from <= i ? from : least_semi(search, from, i);
      if (semi < vertex->semi)
        vertex->semi = semi;
    }
    vertex->best = vertex->semi;
  }
}

// The immediate dominator is the nearest dominator of the parent that is not after the
// semidominator. Skew-binary jump pointers (Myers, 1983) keep that climb logarithmic; without them
// a wide branch at the end of a long chain takes quadratic time.
static void link_dominator(Vertex *vertices, Vertex *vertex) {
  uint32_t at = vertex->dominator;
  while (at > vertex->semi)
    at = vertices[at].jump > vertex->semi ? vertices[at].jump : vertices[at].dominator;
  const Vertex *parent = &vertices[at];
  const Vertex *far = &vertices[parent->jump];
  bool even = parent->level - far->level == far->level - vertices[far->jump].level;
  vertex->dominator = at;
  vertex->level = parent->level + 1;
  vertex->jump = even ? far->jump : at;
}

// A vertex comes after its dominator, so one pass each way sizes and places the subtrees.
static void number_subtrees(DomTree *tree, const Vertex *vertices) {
  for (uint32_t i = tree->reached; i-- > 0;) {
    uint32_t node = vertices[i].node;
    tree->level[node] = vertices[i].level;
    tree->size[node]++;
    if (i == 0)
      break;
    tree->parent[node] = vertices[vertices[i].dominator].node;
    // For now, the size of the later siblings' subtrees and its own.
    tree->number[node] = tree->size[tree->parent[node]] += tree->size[node];
  }
  EACH (vertex, vertices, tree->reached) {
    uint32_t node = vertex->node;
    uint32_t parent = tree->parent[node];
    tree->number[node] =
        parent == NO_BLOCK ? 0 : tree->number[parent] + tree->size[parent] - tree->number[node];
    tree->order[tree->number[node]] = node;
  }
}

DomTree dom_tree_build(const Graph *successors, const Graph *predecessors, uint32_t root) {
  uint32_t count = successors->count;
  Search search = {.vertex_of = graph_node_array(count)};
  search_depth_first(&search, successors, root);
  find_semidominators(&search, predecessors);
  for (uint32_t i = 1; i < search.vertices.count; i++)
    link_dominator(search.vertices.items, &search.vertices.items[i]);

  DomTree tree = {
      .count = count,
      .reached = search.vertices.count,
      .parent = graph_node_array(count),
      .level = xcalloc(count, sizeof(uint32_t)),
      .number = search.vertex_of, // right already for the nodes outside the tree
      .size = xcalloc(count, sizeof(uint32_t)),
      .order = graph_node_array(count),
  };
  number_subtrees(&tree, search.vertices.items);
  vec_free(&search.vertices);
  vec_free(&search.stack);
  return tree;
}

void dom_tree_free(DomTree *tree) {
  free(tree->parent);
  free(tree->level);
  free(tree->number);
  free(tree->size);
  free(tree->order);
  *tree = (DomTree){0};
}

uint32_t dom_tree_common(const DomTree *tree, uint32_t a, uint32_t b) {
  if (!dom_tree_reaches(tree, a) || !dom_tree_reaches(tree, b))
    return NO_BLOCK;
  uint32_t at = tree->level[a] < tree->level[b] ? a : b;
  uint32_t other = at == a ? b : a;
  while (!dom_tree_dominates(tree, at, other))
    at = tree->parent[at];
  return at;
}

void dom_tree_children(const DomTree *tree, uint32_t node, Indices *out) {
  if (!dom_tree_reaches(tree, node))
    return;
  uint32_t end = tree->number[node] + tree->size[node];
  for (uint32_t at = tree->number[node] + 1; at < end; at += tree->size[tree->order[at]])
    vec_push(out, tree->order[at]);
}
