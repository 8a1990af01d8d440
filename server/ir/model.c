#include "ir/model.h"

#include "ir/filter.h"

void fragment_free(Fragment *fragment) {
  VEC_EACH (finding, &fragment->findings)
    free(finding->message);
  vec_free(&fragment->findings);
  term_pool_free(&fragment->terms);
  free(fragment);
}

bool fragment_may_mention(const Fragment *fragment, Name name) {
  FilterProbe probe = filter_probe(name);
  return (fragment->filter[probe.word] & probe.bits) == probe.bits;
}
