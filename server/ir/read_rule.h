// Holds a language's checks to what verify/checker.h lets them read. A check that reads more works
// on a fresh document and goes stale after an edit, so builds with assertions stop at once. The
// accessors of model.h, walk.h and analysis/flow.h assert these.
#pragma once

#include <assert.h>
#include <stdbool.h>

struct Op;
struct Ref;
struct Region;

// The check that this thread is running. Without one, anything may be read.
typedef struct {
  const struct Op *op;
  bool may_read_flow;
} RunningCheck;

#ifdef NDEBUG
static inline void set_running_check(RunningCheck check) {
  (void)check;
}
#else
void set_running_check(RunningCheck check);
#endif

bool no_check_is_running(void);
bool may_read_target_of(const struct Ref *ref);
bool may_read_parent_of(const struct Op *op);
bool may_read_siblings_of(const struct Op *op);
bool may_read_flow_of(const struct Region *region);
