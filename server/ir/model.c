#include "ir/model.h"

#include "ir/filter.h"

void segment_model_free(SegmentModel *model) {
  VEC_EACH (finding, &model->findings)
    free(finding->message);
  vec_free(&model->findings);
  term_pool_free(&model->terms);
  free(model);
}

bool segment_model_may_mention(const SegmentModel *model, Name name) {
  FilterProbe probe = filter_probe(name);
  return (model->filter[probe.word] & probe.bits) == probe.bits;
}
