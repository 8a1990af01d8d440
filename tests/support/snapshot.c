#include "support/snapshot.h"

#include "analysis/flow.h"
#include "analysis/lookup.h"
#include "features/completion.h"
#include "features/control_flow.h"
#include "features/hover.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "support/cases.h"
#include "support/expect.h"

enum { COMPLETED_EVERY = 12, BLOCKS_SHOWN = 20 };

static void print_op(Analysis *analysis, const Op *op, Buffer *out) {
  const Flow *flow = analysis_flow(analysis, op_region(op));
  buffer_format(out, "  op at %u in block %u under %d:", op_place(op, op->span).start, op_block(op),
                (int)flow->dominators.parent[op_block(op)]);
  EACH (def, op->defs, op->def_count)
    if (def->binding)
      buffer_format(out, " %u uses", analysis_uses(analysis, def->binding)->count);
  EACH (ref, op->refs, op->ref_count)
    buffer_format(out, " -> %d", ref->binding ? (int)def_place(ref_definition(ref)).start : -1);
  buffer_add_char(out, '\n');
}

static void print_hover(Analysis *analysis, uint32_t offset, Buffer *out) {
  Arena arena = {0};
  SourceFiles sources = {.arena = &arena};
  Hover hover = hover_at(analysis, offset, NULL, &sources);
  buffer_format(out, "  hover at %u: %s\n", offset, buffer_str(&hover.markdown).data);
  buffer_free(&hover.markdown);
  source_files_free(&sources);
  arena_free(&arena);
}

static void print_completions(Analysis *analysis, uint32_t offset, Buffer *out) {
  Arena arena = {0};
  Completions completions = complete_at(analysis, offset, &arena);
  VEC_EACH (item, &completions.items)
    buffer_format(out, "  completion at %u: %s %s\n", offset, item->label,
                  item->detail ? item->detail : "");
  vec_free(&completions.items);
  arena_free(&arena);
}

static void print_graph(Analysis *analysis, uint32_t offset, Buffer *out) {
  Located located = analysis_locate(analysis, offset);
  Point point = {located.region, located.before ? op_block(located.before) : 0, NULL};
  FlowView view = flow_view_new(analysis, point, GRAPH_CFG, BLOCKS_SHOWN, &(Indices){0});
  VEC_EACH (block, &view.blocks) {
    buffer_format(out, "  graph at %u: block %u over %d in loop %d to", offset, *block,
                  (int)view.post_dominators->parent[*block], (int)view.loop_of[*block]);
    GRAPH_EACH (to, &view.flow->successors, *block)
      buffer_format(out, " %u", *to);
    buffer_add_char(out, '\n');
  }
  flow_view_free(&view);
}

// The place follows from the size of the text, so both documents are asked at the same one. Listing
// all operations is slow, so completion is asked for less often.
static void print_requests(Document *document, Buffer *out) {
  Random random = {text_size(document->text) + 1};
  uint32_t offset = random_below(&random, text_size(document->text) + 1);
  print_hover(document->analysis, offset, out);
  print_graph(document->analysis, offset, out);
  if (random_below(&random, COMPLETED_EVERY) == 0)
    print_completions(document->analysis, offset, out);
}

// What a client can learn: the diagnostics, each name's definition and uses, the dominators, and
// the answers to requests at a random place.
static char *print_answers(Document *document) {
  Buffer out = {0};
  print_diagnostics(document, &out);
  print_requests(document, &out);
  for (uint32_t i = 0; i < analysis_root_count(document->analysis); i++) {
    const Region *root = analysis_root(document->analysis, i);
    buffer_format(&out, "  root at %u\n", region_place(root).start);
    for (const Op *op = region_first(root); op; op = op_next_within(op, root))
      if (!(op->flags & OP_HIDDEN))
        print_op(document->analysis, op, &out);
  }
  return buffer_take(&out);
}

static char *first_difference(const char *edited, const char *fresh) {
  size_t same = str_common_prefix(str_of(edited), str_of(fresh));
  if (edited[same] == fresh[same])
    return NULL;
  while (same > 0 && edited[same - 1] != '\n')
    same--;
  Buffer out = {0};
  buffer_format(&out, "edited:%.*s\nfresh: %.*s", (int)strcspn(edited + same, "\n"), edited + same,
                (int)strcspn(fresh + same, "\n"), fresh + same);
  return buffer_take(&out);
}

char *differences_from_fresh(Document *document, uint32_t segment_bytes) {
  const char *problem = analysis_self_check(document->analysis);
  if (problem)
    return xstrdup(problem);
  Buffer text = {0};
  text_copy(document->text, (Span){0, text_size(document->text)}, &text);
  Document *fresh = document_new(document->language, buffer_str(&text),
                                 analysis_environment(document->analysis), segment_bytes);
  document_update(fresh, NULL);
  char *answers = print_answers(document);
  char *fresh_answers = print_answers(fresh);
  char *difference = first_difference(answers, fresh_answers);
  free(answers);
  free(fresh_answers);
  document_free(fresh);
  buffer_free(&text);
  return difference;
}
