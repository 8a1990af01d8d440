#include "analysis/trees.h"

#include "analysis/cancellation.h"
#include "analysis/state.h"

const TokenTree *analysis_token_tree(Analysis *analysis, const SegmentModel *model) {
  TokenTrees *trees = &analysis->token_trees;
  const TokenTree *tree = token_tree_of(trees, model->segment);
  analysis->counters.trees_parsed = trees->full_parses;
  analysis->counters.trees_reparsed = trees->incremental_parses;
  return tree;
}

typedef struct {
  const Analysis *analysis;
  const SegmentModels *models;
  TreeVisitor *visit;
  void *context;
  TokenTrees trees[PARALLEL_MOST_WORKERS];
} Visit;

static void visit_one(void *context, size_t item, unsigned worker) {
  Visit *visit = context;
  if (analysis_is_cancelled(visit->analysis))
    return;
  const Segment *segment = visit->models->items[item]->segment;
  visit->visit(visit->context, item, token_tree_of(&visit->trees[worker], segment));
}

void analysis_visit_trees(Analysis *analysis, const SegmentModels *models, TreeVisitor *visit,
                          void *context) {
  if (models->count <= RETAINED_TREES) {
    for (uint32_t i = 0; i < models->count && !analysis_is_cancelled(analysis); i++)
      visit(context, i, analysis_token_tree(analysis, models->items[i]));
    return;
  }
  Visit all = {.analysis = analysis, .models = models, .visit = visit, .context = context};
  parallel_for(models->count, 1, visit_one, &all);
  EACH (trees, all.trees, PARALLEL_MOST_WORKERS)
    token_trees_free(trees);
}
