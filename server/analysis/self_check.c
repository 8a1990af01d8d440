// Holds the model and what is cached on it to their invariants, the slow and plain way.

#include "analysis/flow.h"
#include "analysis/names.h"
#include "analysis/resolve.h"
#include "ir/walk.h"
#include "syntax/segment.h"

// The self-check of a dominator tree is quadratic.
enum { LARGEST_CHECKED_TREE = 200 };

#define REQUIRE(condition, problem)                                                                \
  do {                                                                                             \
    if (!(condition))                                                                              \
      return problem;                                                                              \
  } while (0)

static bool lies_in(Span span, uint32_t size) {
  return span.start <= span.end && span.end <= size;
}

static const char *check_def(const Def *def, const Op *op, uint32_t size) {
  REQUIRE(def->op == op, "a definition is not owned by its operation");
  REQUIRE(lies_in(def->span, size), "a definition lies outside its segment model");
  REQUIRE(!def->name == !def->binding, "a named definition has no binding, or the reverse");
  if (!def->binding)
    return NULL;
  REQUIRE(map_get(&def->binding->region->bindings, def->name) == def->binding,
          "a binding is not in its region");
  REQUIRE((def->previous ? def->previous->next : def->binding->defs) == def &&
              (!def->next || def->next->previous == def),
          "the definitions of a binding are not linked both ways");
  REQUIRE(segment_model_may_mention(op_model(op), def->name), "a filter lacks a name");
  return NULL;
}

static const char *check_op(const Op *op, uint32_t size, Map *use_counts) {
  REQUIRE(op >= op->run->ops && op < op->run->ops + op->run->count,
          "an operation is not in its run");
  REQUIRE(lies_in(op->span, size) && lies_in(op->name, size),
          "an operation lies outside its segment model");
  EACH (def, op->defs, op->def_count) {
    const char *problem = check_def(def, op, size);
    REQUIRE(!problem, problem);
  }
  EACH (ref, op->refs, op->ref_count) {
    REQUIRE(lies_in(ref->span, size), "a reference lies outside its segment model");
    Meaning meaning = ref_meaning(op, ref);
    REQUIRE(ref->binding == meaning.binding && !!(ref->flags & REF_GUESSED) == meaning.guessed,
            "a reference is out of date");
    if (ref->binding && ref_is_counted(ref))
      map_insert(use_counts, (uintptr_t)ref->binding)->number++;
  }
  return NULL;
}

static const char *check_model(const Analysis *analysis, const Segment *segment, Map *use_counts) {
  const SegmentModel *model = segment_model(segment);
  REQUIRE(model && model->segment == segment, "a segment does not own its segment model");
  REQUIRE(map_get(&analysis->model_by_id, model->id) == model, "a segment model's id is stale");
  const Region *host = model->top.region;
  REQUIRE(host == (segment->parent ? segment_model(segment->parent)->holes[segment->hole] : NULL),
          "a segment model is not in the hole of its segment");
  REQUIRE(!host || (model->top.index < host->runs.count &&
                    host->runs.items[model->top.index] == &model->top),
          "a run is not in its region");
  uint32_t size = segment_size(segment);
  EACH (op, model->ops, model->op_count) {
    const char *problem = check_op(op, size, use_counts);
    REQUIRE(!problem, problem);
  }
  VEC_EACH (finding, &model->findings)
    REQUIRE(lies_in(finding->span, size), "a diagnostic lies outside its segment model");
  return NULL;
}

static const char *check_blocks(const Region *region) {
  uint32_t block = 0;
  bool started = false;
  for (const Op *op = region_first(region); op; op = op_next(op)) {
    REQUIRE(op_region(op) == region, "an operation is not owned by its region");
    block += started && op_starts_block(op);
    started |= !(op->flags & (OP_TRIVIA | OP_PARAMETERS));
    REQUIRE(op_block(op) == block, "an operation is in the wrong block");
  }
  REQUIRE(region->block_count == block + 1, "a region has the wrong number of blocks");
  Flow *flow = region->cache.flow;
  if (!flow)
    return NULL;
  REQUIRE(flow->successors.count == region->block_count, "a flow graph is out of date");
  return region->block_count > LARGEST_CHECKED_TREE
             ? NULL
             : dom_tree_self_check(&flow->dominators, &flow->successors, 0);
}

static const char *check_region(const Region *region, const Map *use_counts) {
  EACH (slot, region->bindings.slots, region->bindings.capacity) {
    const Binding *binding = slot->pointer;
    if (!slot->key)
      continue;
    const MapSlot *uses = map_find(use_counts, (uintptr_t)binding);
    REQUIRE(binding->defs && binding->region == region && binding->defs->binding == binding,
            "a binding is empty or not owned by its region");
    REQUIRE(binding->use_count == (uses ? uses->number : 0), "a count of uses is wrong");
  }
  return check_blocks(region);
}

const char *analysis_self_check(Analysis *analysis) {
  const Segments *segments = &analysis->segment_tree.segments;
  REQUIRE(vec_last(&analysis->segment_tree.starts) == text_size(analysis->text),
          "the strips do not cover the text");
  REQUIRE(analysis->model_by_id.count == segments->count, "a dead segment model is still listed");
  const char *problem = NULL;
  Map use_counts = {0};
  for (uint32_t i = 0; !problem && i < segments->count; i++)
    problem = check_model(analysis, segments->items[i], &use_counts);
  for (uint32_t i = 0; !problem && i < segments->count; i++) {
    const SegmentModel *model = segment_model(segments->items[i]);
    for (uint32_t j = 0; !problem && j < model->region_count; j++)
      problem = check_region(&model->regions[j], &use_counts);
  }
  map_free(&use_counts);
  return problem;
}
