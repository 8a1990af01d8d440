#include "analysis/explain.h"

#include "base/trace.h"
#include "ir/place.h"
#include "syntax/segment.h"

// Opening a document lowers all of it.
enum { MOST_LISTED_SEGMENTS = 10 };

static uint32_t line_at(const Analysis *analysis, uint32_t offset) {
  return text_line_of(analysis->text, offset) + 1;
}

static void explain_fallbacks(const Analysis *analysis, const SegmentModel *model) {
  EACH (op, model->ops, model->op_count) {
    Str reason = analysis->language->fallback_reason(op);
    if (!reason.size)
      continue;
    Buffer name = {0};
    op_text(op, op->name, &name);
    trace("line %u: %s is read heuristically: %.*s",
          line_at(analysis, op_place(op, op->name).start), buffer_str(&name).data, STR_ARG(reason));
    buffer_free(&name);
  }
}

static void explain_segment(const Analysis *analysis, const Segment *segment) {
  if (!segment->strips.count)
    return;
  Span own = segment_place(segment, (Span){segment->strips.items[0]->lead, segment_size(segment)});
  trace("lines %u to %u: lowered%s", line_at(analysis, own.start), line_at(analysis, own.end),
        segment->kind == SEGMENT_PLAIN ? "" : ", without the content of the regions");
}

void explain_lowering(const Analysis *analysis, const Arrivals *arrivals) {
  uint32_t listed = 0;
  VEC_EACH (arrival, arrivals) {
    const SegmentModel *model = segment_model(arrival->segment);
    if (!(model->link.state & MODEL_NEW))
      continue;
    if (listed++ < MOST_LISTED_SEGMENTS)
      explain_segment(analysis, arrival->segment);
    if (analysis->language->fallback_reason)
      explain_fallbacks(analysis, model);
  }
}

void explain_changed_binding(const Analysis *analysis, const Binding *binding) {
  if (!binding->defs) {
    trace("a definition is gone, so its users are queued");
    return;
  }
  Buffer name = {0};
  def_print(analysis->language, binding->defs, &name);
  trace("line %u: the definition of %s has changed, so its users are queued",
        line_at(analysis, def_place(binding->defs).start), buffer_str(&name).data);
  buffer_free(&name);
}

void explain_changed_graph(const Analysis *analysis, const Region *region) {
  trace("line %u: the control flow of the region has changed, so its flow checks are queued",
        line_at(analysis, region_place(region).start));
}

void explain_work(const Analysis *analysis, const Counters *before) {
  const Counters *now = &analysis->counters;
  trace("revision %u: segments lowered %u, operations checked %u, dominator trees %u, "
        "phi analyses %u, store analyses %u",
        analysis->revision, (unsigned)(now->segments_lowered - before->segments_lowered),
        (unsigned)(now->ops_checked - before->ops_checked),
        (unsigned)(now->dominator_trees - before->dominator_trees),
        (unsigned)(now->phi_analyses - before->phi_analyses),
        (unsigned)(now->slot_analyses - before->slot_analyses));
}
