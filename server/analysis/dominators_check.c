// Holds a dominator tree to its graph. A tree with the parent and the sibling property is the
// dominator tree (Georgiadis and Tarjan, 2016).
#include "analysis/dominators.h"

#include <string.h>

static void mark_reached(const Graph *graph, uint32_t root, uint32_t avoided, bool *reached) {
  memset(reached, 0, graph->count);
  Indices stack = {0};
  if (root != avoided) {
    reached[root] = true;
    vec_push(&stack, root);
  }
  while (stack.count) {
    uint32_t node = vec_pop(&stack);
    GRAPH_EACH (target, graph, node) {
      if (*target != avoided && !reached[*target]) {
        reached[*target] = true;
        vec_push(&stack, *target);
      }
    }
  }
  vec_free(&stack);
}

static const char *check_node(const DomTree *tree, uint32_t root, uint32_t node, bool reached) {
  uint32_t parent = tree->parent[node];
  if (reached != dom_tree_reaches(tree, node))
    return "the dominator tree does not hold exactly the reachable nodes";
  if ((parent != NO_BLOCK) != (reached && node != root))
    return "a node of the dominator tree has a parent that it should not, or lacks one";
  if (!reached)
    return NULL;
  if (tree->number[node] >= tree->reached || tree->order[tree->number[node]] != node)
    return "the order of the dominator tree does not match its numbers";
  if (tree->level[node] != (node == root ? 0 : tree->level[parent] + 1))
    return "a level of the dominator tree is wrong";
  if (node != root && (parent == node || !dom_tree_dominates(tree, parent, node)))
    return "a node of the dominator tree lies outside its parent's range";
  return NULL;
}

static const char *check_edges(const DomTree *tree, const Graph *graph, uint32_t node) {
  GRAPH_EACH (target, graph, node) {
    uint32_t common = dom_tree_common(tree, node, *target);
    if (common != *target && common != tree->parent[*target])
      return "an edge passes by the immediate dominator of its target";
  }
  return NULL;
}

// `reached` is what is left without `removed`.
static const char *check_removal(const DomTree *tree, uint32_t removed, const bool *reached) {
  uint32_t size = 1;
  EACH (node, tree->order, tree->reached) {
    uint32_t parent = tree->parent[*node];
    if (parent == removed && reached[*node])
      return "a node can be reached without its immediate dominator";
    if (parent == tree->parent[removed] && *node != removed && !reached[*node])
      return "a node dominates its sibling in the dominator tree";
    size += parent == removed ? tree->size[*node] : 0;
  }
  return size == tree->size[removed] ? NULL : "the size of a dominator subtree is wrong";
}

const char *dom_tree_self_check(const DomTree *tree, const Graph *successors, uint32_t root) {
  if (tree->count != successors->count)
    return "the dominator tree is that of another graph";
  bool *reached = xcalloc(tree->count, sizeof(bool));
  const char *fault = NULL;
  mark_reached(successors, root, NO_BLOCK, reached);
  for (uint32_t node = 0; node < tree->count && !fault; node++)
    fault = check_node(tree, root, node, reached[node]);
  for (uint32_t i = 0; i < tree->reached && !fault; i++) {
    mark_reached(successors, root, tree->order[i], reached);
    fault = check_removal(tree, tree->order[i], reached);
    if (!fault)
      fault = check_edges(tree, successors, tree->order[i]);
  }
  free(reached);
  return fault;
}
