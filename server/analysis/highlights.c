#include "analysis/highlights.h"

#include "analysis/trees.h"

const Query *highlights_query(const Analysis *analysis) {
  return query_named(&analysis_language(analysis)->syntax, "highlights");
}

typedef struct {
  const Query *query;
  SegmentModels models;
} Highlighter;

// A name with a leading `_` only serves a predicate, and `spell` is no colour.
static bool is_colour(Str name) {
  return !str_starts_with(name, "_") && !str_is(name, "spell");
}

static void highlight(void *context, size_t index, const TokenTree *tree) {
  const Highlighter *highlighter = context;
  Captures captures = {0};
  if (tree)
    query_captures(highlighter->query, tree, &captures);
  Highlights *highlights = xmalloc(sizeof *highlights + captures.count * sizeof(Capture));
  uint32_t count = 0;
  VEC_EACH (capture, &captures) {
    if (!is_colour(query_capture_name(highlighter->query, capture->capture)))
      continue;
    if (count > 0 && highlights->items[count - 1].span.start == capture->span.start)
      count--;
    highlights->items[count++] = *capture;
  }
  highlights->count = count;
  highlighter->models.items[index]->link.highlights = highlights;
  vec_free(&captures);
}

void analysis_prepare_highlights(Analysis *analysis, const SegmentModels *models) {
  Highlighter highlighter = {.query = highlights_query(analysis)};
  VEC_EACH (model, models)
    if (!model_highlights(*model))
      vec_push(&highlighter.models, *model);
  analysis_visit_trees(analysis, &highlighter.models, highlight, &highlighter);
  vec_free(&highlighter.models);
}
