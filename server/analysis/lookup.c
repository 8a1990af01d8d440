#include "analysis/lookup.h"

#include "analysis/bindings.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "syntax/segment.h"

#include <ctype.h>

// A name that holds the offset fits better than one that ends there.
static int fit_of(Span span, uint32_t offset) {
  return span_size(span) && span_touches(span, offset) ? 1 + (offset < span.end) : 0;
}

static void match_defs(const Op *op, uint32_t offset, Located *found, int *best) {
  EACH (def, op->defs, op->def_count) {
    if (def->name && !(def->flags & DEF_IMPLICIT) && fit_of(def->span, offset) > *best) {
      *best = fit_of(def->span, offset);
      found->def = def;
      found->ref = NULL;
    }
  }
}

// The `#1` of `%r#1` counts as part of the name.
static int fit_of_ref(const Op *op, const Ref *ref, uint32_t offset) {
  enum { LONGEST_RESULT_NUMBER = sizeof "#65535" };
  Span span = ref->span;
  if (ref->kind == NAME_LITERAL && !(ref->flags & REF_NESTED))
    return 0;
  if (offset - span.end < LONGEST_RESULT_NUMBER && span.end < op->span.end &&
      op_byte(op, span.end) == '#') {
    do
      span.end++;
    while (span.end < op->span.end && isdigit((unsigned char)op_byte(op, span.end)));
  }
  return fit_of(span, offset);
}

// A token that is both a reference and a guessed argument is the former if that resolves.
static void match_name(const Op *op, uint32_t offset, Located *found) {
  int best = 0;
  match_defs(op, offset, found, &best);
  EACH (region, op->regions, op->region_count)
    if (region->own.count && region->own.ops->flags & OP_PARAMETERS)
      match_defs(region->own.ops, offset, found, &best);
  EACH (ref, op->refs, op->ref_count) {
    int fit = fit_of_ref(op, ref, offset);
    bool beats_guess = found->def && found->def->flags & DEF_TENTATIVE && ref->binding;
    if (fit > best || (fit == best && beats_guess)) {
      best = fit;
      found->ref = ref;
      found->def = NULL;
    }
  }
}

static Op *last_before_run(const Run *run) {
  for (uint32_t i = run->index; i-- > 0;) {
    const Run *earlier = run->region->runs.items[i];
    if (earlier->count)
      return &earlier->ops[earlier->count - 1];
  }
  return NULL;
}

// Returns the region of an operation of the run that holds the offset, if there is one.
static Region *locate_in_run(const Run *run, uint32_t offset, Located *found) {
  Region *inner = NULL;
  *found = (Located){.region = run->region};
  EACH (op, run->ops, run->count) {
    if (op->span.start <= offset)
      found->before = op;
    if (span_touches(op->span, offset) && !(op->flags & OP_HIDDEN))
      found->op = op;
    EACH (region, op->regions, op->region_count)
      if (!region->in_hole && span_size(region->span) && span_touches(region->span, offset))
        inner = region;
  }
  if (!found->before)
    found->before = last_before_run(run);
  if (found->op)
    match_name(found->op, offset, found);
  return found->def || found->ref ? NULL : inner;
}

static Located at_end_of(Region *region) {
  return (Located){.region = region, .before = region_last(region)};
}

// The blanks before a closer are in no region's span, but a statement that is typed there will be.
static Located in_closing_blanks(Located found, uint32_t offset) {
  if (!found.op || found.def || found.ref)
    return found;
  uint32_t op_end = op_place(found.op, found.op->span).end;
  EACH (region, found.op->regions, found.op->region_count) {
    if (region_place(region).end > offset)
      continue;
    uint32_t closer = region_closer_place(region);
    if (offset < closer && closer < op_end)
      return at_end_of(region);
  }
  return found;
}

static Located locate_in_strip(const Analysis *analysis, const Strip *strip, uint32_t offset) {
  const Segment *segment = strip->segment;
  const SegmentModel *model = segment_model(segment);
  bool in_lead = offset < strip_span(&analysis->segment_tree, strip).start + strip->lead;
  if (segment->kind == SEGMENT_ROOT && in_lead)
    return at_end_of(
        segment_model(analysis->segment_tree.segments.items[segment->index - 1])->root);
  if (segment->kind == SEGMENT_ROOT)
    return (Located){.region = model->root};
  if (in_lead && strip->shape.closes)
    return at_end_of(model->holes[segment_strip_at(segment, strip->offset)]);
  Located found;
  uint32_t local = segment_offset(strip, offset);
  for (const Run *run = &model->top;;) {
    const Region *inner = locate_in_run(run, local, &found);
    if (!inner)
      return in_closing_blanks(found, offset);
    run = &inner->own;
  }
}

Located analysis_locate(Analysis *analysis, uint32_t offset) {
  const SegmentTree *segment_tree = &analysis->segment_tree;
  const Strip *strip = segment_tree_strip_at(segment_tree, offset);
  if (!strip || !strip->segment)
    return (Located){.region = analysis_root(analysis, 0)};
  if (strip->index == 0 || offset != strip_span(segment_tree, strip).start)
    return locate_in_strip(analysis, strip, offset);
  // The offset is also the end of the strip before. The answer must be the one that it would get if
  // the text were not cut here.
  const Strip *before = segment_tree->strips.items[strip->index - 1];
  Located at_end = locate_in_strip(analysis, before, offset);
  bool prefers_before =
      before->shape.opens ? at_end.def || at_end.ref : strip->lead > 0 || strip->shape.closes;
  return prefers_before ? at_end : locate_in_strip(analysis, strip, offset);
}

static int compare_uses(const void *a, const void *b) {
  const Use *left = a;
  const Use *right = b;
  uint32_t first = op_place(left->op, left->ref->span).start;
  uint32_t second = op_place(right->op, right->ref->span).start;
  return (first > second) - (first < second);
}

const Uses *analysis_uses(Analysis *analysis, const Binding *binding) {
  assert(no_check_is_running());
  Uses *uses = &analysis->uses.list;
  if (analysis->uses.binding == binding && analysis->uses.revision == analysis->revision)
    return uses;
  analysis->uses.binding = binding;
  analysis->uses.revision = analysis->revision;
  uses->count = 0;
  const Segment *scope = binding_scope(binding, binding->defs->kind == NAME_SYMBOL);
  for (uint32_t i = scope->index; i < scope->end; i++) {
    const SegmentModel *model = segment_model(analysis->segment_tree.segments.items[i]);
    if (!segment_model_may_mention(model, binding->defs->name))
      continue;
    EACH (op, model->ops, model->op_count)
      EACH (ref, op->refs, op->ref_count)
        if (ref->binding == binding)
          vec_push(uses, (Use){op, ref});
  }
  vec_sort(uses, compare_uses);
  return uses;
}

static int compare_models(const void *a, const void *b) {
  uint32_t left = (*(SegmentModel *const *)a)->segment->index;
  uint32_t right = (*(SegmentModel *const *)b)->segment->index;
  return (left > right) - (left < right);
}

void analysis_models_in(const Analysis *analysis, Span span, SegmentModels *out) {
  const SegmentTree *segment_tree = &analysis->segment_tree;
  const Strip *first = segment_tree_strip_at(segment_tree, span.start);
  if (!first || !first->segment)
    return;
  SegmentModels found = {0};
  for (uint32_t i = first->index;
       i < segment_tree->strips.count && segment_tree->starts.items[i] <= span.end; i++)
    vec_push(&found, segment_model(segment_tree->strips.items[i]->segment));
  vec_sort(&found, compare_models);
  for (uint32_t i = 0; i < found.count; i++)
    if (i == 0 || found.items[i] != found.items[i - 1])
      vec_push(out, found.items[i]);
  vec_free(&found);
}
