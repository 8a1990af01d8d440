#include "analysis/loops.h"

typedef struct {
  const Graph *predecessors;
  const DomTree *tree;
  Loops *loops;
  uint32_t *merged; // by node: a header of a loop around it that is found already, or NO_BLOCK
  Indices work;
} Finder;

// The header of the outermost loop so far that holds `node`, or else `node`.
static uint32_t representative(Finder *finder, uint32_t node) {
  uint32_t *merged = finder->merged;
  while (merged[node] != NO_BLOCK) {
    if (merged[merged[node]] != NO_BLOCK)
      merged[node] = merged[merged[node]];
    node = merged[node];
  }
  return node;
}

static void push_dominated_predecessors(Finder *finder, uint32_t header, uint32_t node) {
  GRAPH_EACH (from, finder->predecessors, node)
    if (dom_tree_dominates(finder->tree, header, *from))
      vec_push(&finder->work, *from);
}

// Inner loops are found first, and are then passed through in one step.
static void find_loop(Finder *finder, uint32_t header) {
  push_dominated_predecessors(finder, header, header);
  if (!finder->work.count)
    return;
  Loops *loops = finder->loops;
  uint32_t index = loops->natural.count;
  Loop loop = {.header = header, .parent = NO_LOOP, .size = 1};
  loops->innermost[header] = index;
  while (finder->work.count) {
    uint32_t node = representative(finder, vec_pop(&finder->work));
    if (node == header)
      continue;
    finder->merged[node] = header;
    if (loops->innermost[node] == NO_LOOP) {
      loops->innermost[node] = index;
      loop.size++;
    } else {
      Loop *inner = &loops->natural.items[loops->innermost[node]];
      inner->parent = index;
      loop.size += inner->size;
    }
    push_dominated_predecessors(finder, header, node);
  }
  vec_push(&loops->natural, loop);
}

static void put_outer_loops_first(Loops *loops, uint32_t node_count) {
  uint32_t last = loops->natural.count - 1;
  Loop *items = loops->natural.items;
  for (uint32_t i = 0; i < loops->natural.count / 2; i++) {
    Loop loop = items[i];
    items[i] = items[last - i];
    items[last - i] = loop;
  }
  VEC_EACH (loop, &loops->natural) {
    if (loop->parent != NO_LOOP)
      loop->parent = last - loop->parent;
    loop->depth = loop->parent == NO_LOOP ? 1 : items[loop->parent].depth + 1;
  }
  EACH (loop, loops->innermost, node_count)
    if (*loop != NO_LOOP)
      *loop = last - *loop;
}

// Leaves in `work` the component of `first`, which must be the first in reverse postorder that has
// not been seen (Kosaraju).
static void collect_component(Finder *finder, uint32_t first, bool *seen) {
  seen[first] = true;
  finder->work.count = 0;
  vec_push(&finder->work, first);
  for (uint32_t i = 0; i < finder->work.count; i++) {
    uint32_t node = finder->work.items[i];
    GRAPH_EACH (from, finder->predecessors, node) {
      if (!seen[*from] && dom_tree_reaches(finder->tree, *from) &&
          !dom_tree_dominates(finder->tree, node, *from)) {
        seen[*from] = true;
        vec_push(&finder->work, *from);
      }
    }
  }
}

static void find_irreducible_regions(Finder *finder, const Graph *successors) {
  Indices order = {0};
  graph_reverse_postorder(successors, finder->tree->order[0], &order);
  bool *seen = xcalloc(successors->count, sizeof(bool));
  VEC_EACH (first, &order) {
    if (seen[*first])
      continue;
    collect_component(finder, *first, seen);
    if (finder->work.count == 1)
      continue;
    VEC_EACH (node, &finder->work)
      finder->loops->irreducible[*node] = finder->loops->irreducible_count;
    finder->loops->irreducible_count++;
  }
  free(seen);
  vec_free(&order);
}

Loops loops_find(const Graph *successors, const Graph *predecessors, const DomTree *dominators) {
  uint32_t count = successors->count;
  Loops loops = {.innermost = graph_node_array(count), .irreducible = graph_node_array(count)};
  Finder finder = {predecessors, dominators, &loops, graph_node_array(count), {0}};
  for (uint32_t i = dominators->reached; i-- > 0;)
    find_loop(&finder, dominators->order[i]);
  put_outer_loops_first(&loops, count);
  find_irreducible_regions(&finder, successors);
  free(finder.merged);
  vec_free(&finder.work);
  return loops;
}

void loops_free(Loops *loops) {
  vec_free(&loops->natural);
  free(loops->innermost);
  free(loops->irreducible);
  *loops = (Loops){0};
}

static int compare_indices(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left;
  uint32_t b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

void dominance_frontier(const Graph *successors, const DomTree *tree, uint32_t node, Indices *out) {
  if (!dom_tree_reaches(tree, node))
    return;
  Indices found = {0};
  EACH (dominated, tree->order + tree->number[node], tree->size[node])
    GRAPH_EACH (target, successors, *dominated)
      if (tree->level[*target] <= tree->level[node])
        vec_push(&found, *target);
  vec_sort(&found, compare_indices);
  VEC_EACH (target, &found)
    if (target == found.items || *target != target[-1])
      vec_push(out, *target);
  vec_free(&found);
}
