#include "ir/model.h"

#include "ir/filter.h"

void segment_model_free(SegmentModel *model) {
  VEC_EACH (finding, &model->findings)
    free(finding->message);
  vec_free(&model->findings);
  slab_release(model->slab);
}

bool segment_model_may_mention(const SegmentModel *model, Name name) {
  return filter_may_hold(model->filter, name);
}

void segment_model_note_lookup(SegmentModel *model, Name name) {
  FilterProbe probe = filter_probe(name);
  model->has_looked_up = true;
  model->looked_up[probe.word % MODEL_LOOKUP_WORDS] |= probe.bits;
}

bool segment_model_may_have_looked_up(const SegmentModel *model, Name name) {
  FilterProbe probe = filter_probe(name);
  return (model->looked_up[probe.word % MODEL_LOOKUP_WORDS] & probe.bits) == probe.bits;
}
