// The token trees of a document's segments, for the features that ask about syntax.
#pragma once

#include "analysis/lookup.h"
#include "syntax/token_tree.h"

// Holds until the next call. NULL as for token_tree_of.
const TokenTree *analysis_token_tree(Analysis *analysis, const SegmentModel *model);

// `index` is that of the segment model in the list. `tree` may be NULL.
typedef void TreeVisitor(void *context, size_t index, const TokenTree *tree);

// A few trees are retained for the next request. Many are parsed on all cores and then dropped, so
// `visit` must be safe on any thread. A cancelled request leaves some unvisited.
void analysis_visit_trees(Analysis *analysis, const SegmentModels *models, TreeVisitor *visit,
                          void *context);
