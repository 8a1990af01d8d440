#include "analysis/analysis.h"

#include "analysis/bands.h"
#include "analysis/link.h"
#include "ir/lowering.h"

Analysis *analysis_new(const Language *language, const Text *text, const void *environment,
                       uint32_t segment_bytes) {
  Analysis *analysis = xmalloc(sizeof *analysis);
  *analysis =
      (Analysis){.language = language, .text = text, .environment = environment, .outdated = true};
  segment_tree_init(&analysis->segment_tree, &language->syntax, text, segment_bytes);
  return analysis;
}

static void discard_models(const Segments *segments) {
  VEC_EACH (segment, segments)
    if (segment_model(*segment))
      discard_model(segment_model(*segment));
}

void analysis_free(Analysis *analysis) {
  if (!analysis)
    return;
  // A cancelled update leaves segment models that no segment holds any more.
  VEC_EACH (model, &analysis->departed)
    discard_model(*model);
  discard_models(&analysis->segment_tree.segments);
  discard_models(&analysis->segment_tree.dead);
  token_trees_free(&analysis->token_trees);
  segment_tree_free(&analysis->segment_tree);
  EACH (builder, analysis->builders, PARALLEL_MOST_WORKERS)
    builder_free(*builder);
  map_free(&analysis->model_by_id);
  module_parts_free(&analysis->module_parts);
  bands_free(analysis);
  buffer_free(&analysis->with_problems);
  buffer_free(&analysis->with_hints);
  arena_free(&analysis->scratch);
  vec_free(&analysis->unbound);
  vec_free(&analysis->departed);
  vec_free(&analysis->touched);
  vec_free(&analysis->changed_regions);
  vec_free(&analysis->queue);
  vec_free(&analysis->uses.list);
  free(analysis);
}

void analysis_note_edit(Analysis *analysis, Span replaced, uint32_t size) {
  segment_tree_edit(&analysis->segment_tree, replaced, size);
  analysis->outdated = true;
}

void analysis_note_move(Analysis *analysis, uint32_t shift) {
  segment_tree_move(&analysis->segment_tree, shift);
  analysis->outdated = true;
}

void analysis_set_environment(Analysis *analysis, const void *environment) {
  analysis->environment = environment;
  analysis->environment_changed = analysis->outdated = true;
}

const Language *analysis_language(const Analysis *analysis) {
  return analysis->language;
}

const Text *analysis_text(const Analysis *analysis) {
  return analysis->text;
}

const void *analysis_environment(const Analysis *analysis) {
  return analysis->environment;
}

const Counters *analysis_counters(const Analysis *analysis) {
  return &analysis->counters;
}

uint32_t analysis_root_count(const Analysis *analysis) {
  return analysis->segment_tree.roots.count;
}

Region *analysis_root(const Analysis *analysis, uint32_t index) {
  return segment_model(analysis->segment_tree.roots.items[index])->root;
}
