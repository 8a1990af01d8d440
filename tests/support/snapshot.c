#include "support/snapshot.h"

#include "analysis/flow.h"
#include "analysis/lookup.h"
#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "support/cases.h"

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

// What a client can learn: the diagnostics, each name's definition and uses, and the dominators.
static char *print_answers(Document *document) {
  Buffer out = {0};
  if (document->diagnostics.count < LIMIT_HINTS)
    print_diagnostics(document, &out);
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
