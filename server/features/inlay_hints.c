#include "features/inlay_hints.h"

#include "analysis/cancellation.h"
#include "features/blocks.h"
#include "features/subject.h"
#include "ir/place.h"

enum { TYPE_BYTES = 60, PREDECESSORS_SHOWN = 4 };

typedef struct {
  Analysis *analysis;
  const Language *language;
  Span span;
  InlayHintSettings wanted;
  Arena *arena;
  InlayHints *out;
} Hinter;

static void add_hint(Hinter *hinter, uint32_t offset, Buffer *label, bool is_type) {
  vec_push(hinter->out,
           (InlayHint){{offset, offset}, keep_in_arena(hinter->arena, label), is_type});
}

static void print_predecessors(Hinter *hinter, const Region *region, const Indices *blocks,
                               Buffer *label) {
  buffer_add_string(label, label->size ? " · preds: " : "preds: ");
  for (uint32_t i = 0; i < blocks->count && i < PREDECESSORS_SHOWN; i++) {
    buffer_add_string(label, i ? ", " : "");
    block_print(hinter->language, region, blocks->items[i], label);
  }
  if (blocks->count > PREDECESSORS_SHOWN)
    buffer_format(label, " and %u more", blocks->count - PREDECESSORS_SHOWN);
}

static void hint_block(Hinter *hinter, const Op *op) {
  const Region *region = op_region(op);
  uint32_t offset = op_place(op, op->span).end;
  if (region->block_count < 2 || !span_touches(hinter->span, offset))
    return;
  const Flow *flow = analysis_flow(hinter->analysis, region);
  uint32_t block = op_block(op);
  Buffer label = {0};
  if (hinter->wanted.dominators && flow->dominators.parent[block] != NO_BLOCK) {
    buffer_add_string(&label, "idom: ");
    block_print(hinter->language, region, flow->dominators.parent[block], &label);
  } else if (hinter->wanted.dominators && block != 0) {
    buffer_add_string(&label, "unreachable");
  }
  Indices predecessors = {0};
  if (hinter->wanted.predecessors)
    distinct_targets(&flow->predecessors, block, &predecessors);
  if (predecessors.count)
    print_predecessors(hinter, region, &predecessors, &label);
  vec_free(&predecessors);
  if (label.size)
    add_hint(hinter, offset, &label, false);
}

// Behind the name, and behind the count of a result group.
static uint32_t end_of_name(const Hinter *hinter, const Def *def) {
  const Text *text = analysis_text(hinter->analysis);
  uint32_t end = def_place(def).end;
  if (def->count < 2 || text_byte(text, end) != ':')
    return end;
  do
    end++;
  while (text_byte(text, end) >= '0' && text_byte(text, end) <= '9');
  return end;
}

static void hint_type(Hinter *hinter, const Def *def) {
  if (def->kind != NAME_VALUE || def->flags & (DEF_TYPE_WRITTEN | DEF_IMPLICIT) || !def->type ||
      !def->binding)
    return;
  uint32_t offset = end_of_name(hinter, def);
  const Term *type = span_touches(hinter->span, offset)
                         ? type_to_show(hinter->analysis, def->op, def->type)
                         : NULL;
  if (!type || type->flags & TERM_INCOMPLETE)
    return;
  Buffer label = {0};
  buffer_add_string(&label, ": ");
  term_print(hinter->language, type, &label);
  shorten(&label, 0, TYPE_BYTES);
  add_hint(hinter, offset, &label, true);
}

void find_inlay_hints(Analysis *analysis, Span span, InlayHintSettings wanted, Arena *arena,
                      InlayHints *out) {
  Hinter hinter = {analysis, analysis_language(analysis), span, wanted, arena, out};
  SegmentModels models = {0};
  analysis_models_in(analysis, span, &models);
  VEC_EACH (model, &models) {
    if (analysis_is_cancelled(analysis))
      break;
    EACH (op, (*model)->ops, (*model)->op_count)
      if ((op->flags & (OP_LABEL | OP_HIDDEN)) == OP_LABEL)
        hint_block(&hinter, op);
    EACH (def, (*model)->defs, wanted.types ? (*model)->def_count : 0)
      hint_type(&hinter, def);
  }
  vec_free(&models);
  vec_sort(out, compare_by_span);
}
