// Dominator trees, by Semi-NCA (Georgiadis, 2005), without recursion.
#pragma once

#include "analysis/graph.h"

#include <stdbool.h>

typedef struct {
  uint32_t count;   // nodes of the graph
  uint32_t reached; // nodes in the tree
  // By node.
  uint32_t *parent; // NO_BLOCK for the root and for nodes outside the tree
  uint32_t *level;
  uint32_t *number; // in `order`; NO_BLOCK outside the tree
  uint32_t *size;   // of the subtree, which is order[number .. number + size)
  uint32_t *order;
} DomTree;

DomTree dom_tree_build(const Graph *successors, const Graph *predecessors, uint32_t root);
void dom_tree_free(DomTree *tree);

static inline bool dom_tree_reaches(const DomTree *tree, uint32_t node) {
  return tree->number[node] != NO_BLOCK;
}

// A node dominates itself. False if either is outside the tree.
static inline bool dom_tree_dominates(const DomTree *tree, uint32_t a, uint32_t b) {
  return tree->number[a] <= tree->number[b] && tree->number[b] - tree->number[a] < tree->size[a];
}

// The nearest common dominator, or NO_BLOCK if either is outside the tree.
uint32_t dom_tree_common(const DomTree *tree, uint32_t a, uint32_t b);
// Appends the nodes that `node` immediately dominates.
void dom_tree_children(const DomTree *tree, uint32_t node, Indices *out);
// Checks reachability, levels, common dominators and the parent and sibling properties. Returns
// what is wrong, or NULL. It takes quadratic time.
const char *dom_tree_self_check(const DomTree *tree, const Graph *successors, uint32_t root);
