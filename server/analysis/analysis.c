#include "analysis/analysis.h"

#include "analysis/link.h"
#include "ir/lowering.h"

Analysis *analysis_new(const Language *language, const Text *text, const void *environment,
                       uint32_t segment_bytes) {
  Analysis *analysis = xmalloc(sizeof *analysis);
  *analysis =
      (Analysis){.language = language, .text = text, .environment = environment, .outdated = true};
  outline_init(&analysis->outline, &language->syntax, text, segment_bytes);
  return analysis;
}

static void discard_fragments(const Segments *segments) {
  VEC_EACH (segment, segments)
    if (segment_fragment(*segment))
      discard_fragment(segment_fragment(*segment));
}

void analysis_free(Analysis *analysis) {
  if (!analysis)
    return;
  // A cancelled update leaves fragments that no segment holds any more.
  VEC_EACH (fragment, &analysis->departed)
    discard_fragment(*fragment);
  discard_fragments(&analysis->outline.segments);
  discard_fragments(&analysis->outline.dead);
  outline_free(&analysis->outline);
  EACH (builder, analysis->builders, PARALLEL_MOST_WORKERS)
    builder_free(*builder);
  map_free(&analysis->fragment_by_id);
  buffer_free(&analysis->troubled);
  buffer_free(&analysis->hinted);
  arena_free(&analysis->scratch);
  vec_free(&analysis->loose);
  vec_free(&analysis->departed);
  vec_free(&analysis->touched);
  vec_free(&analysis->changed_regions);
  vec_free(&analysis->queue);
  vec_free(&analysis->uses);
  free(analysis);
}

void analysis_note_edit(Analysis *analysis, Span replaced, uint32_t size) {
  outline_edit(&analysis->outline, replaced, size);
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
  return analysis->outline.roots.count;
}

Region *analysis_root(const Analysis *analysis, uint32_t index) {
  return segment_fragment(analysis->outline.roots.items[index])->root;
}
