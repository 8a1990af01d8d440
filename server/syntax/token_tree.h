// The tree-sitter trees of segments, with a leaf for each token: the trees that editors build too.
// They answer what is asked of syntax alone. A segment gets one when it is first looked at. The
// latest trees are retained, and after an edit they are parsed again incrementally.
#pragma once

#include "syntax/segment_tree.h"

typedef struct {
  uint64_t segment_id;
  TSTree *tree;
  Buffer text; // the segment's own, which the tree's offsets refer to
} TokenTree;

enum { RETAINED_TREES = 16 };

// For one document, and one thread at a time. A zeroed one is ready.
typedef struct {
  TSParser *parser;
  TokenTree retained[RETAINED_TREES]; // the latest first
  uint64_t full_parses, incremental_parses;
} TokenTrees;

// The tree of the segment's present text, which holds until the next call. NULL if the segment is
// larger than LIMIT_TREE_BYTES, or the parser gave up on it.
const TokenTree *token_tree_of(TokenTrees *trees, const Segment *segment);
void token_trees_free(TokenTrees *trees);

#define NO_LEAF UINT32_MAX

typedef struct {
  Span span;
  uint32_t partner; // of a bracket: the index of the matching one, or NO_LEAF
  bool in_error;    // the grammar has no rule for the text around it
} Leaf;

typedef VEC(Leaf) Leaves;

// Fills an empty list with the tokens, in order. They cover all text but white space.
void token_tree_leaves(const TokenTree *tree, Leaves *out);
