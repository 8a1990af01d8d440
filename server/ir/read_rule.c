#include "ir/read_rule.h"

#include "ir/model.h"

static _Thread_local RunningCheck running;

#ifndef NDEBUG
void set_running_check(RunningCheck check) {
  running = check;
}
#endif

bool no_check_is_running(void) {
  return !running.op;
}

static bool names_symbol(const Op *op) {
  EACH (ref, op->refs, op->ref_count)
    if (ref->kind == NAME_SYMBOL)
      return true;
  return false;
}

static const Op *parent_of(const Op *op) {
  return op_region(op) ? op_region(op)->parent : NULL;
}

// The next ancestor of the checked operation that its check may read, or NULL.
static const Op *next_readable_ancestor(const Op *op) {
  bool is_last = op != running.op && op->region_count && op->regions->flags & REGION_ISOLATED;
  return is_last && !names_symbol(running.op) ? NULL : parent_of(op);
}

bool may_read_target_of(const Ref *ref) {
  // That of an exceptional operation.
  if (running.may_read_flow && ref->kind == NAME_VALUE && ref->role)
    return true;
  return !running.op || (ref >= running.op->refs && ref < running.op->refs + running.op->ref_count);
}

bool may_read_parent_of(const Op *op) {
  if (!running.op || parent_of(op) == running.op)
    return true;
  for (const Op *own = running.op; own; own = next_readable_ancestor(own))
    if (own == op)
      return next_readable_ancestor(own) == parent_of(op);
  return parent_of(op) == parent_of(running.op);
}

bool may_read_siblings_of(const Op *op) {
  return !running.op || op == running.op || parent_of(op) == running.op;
}

bool may_read_flow_of(const Region *region) {
  if (!running.op)
    return true;
  for (const Op *own = running.op; own; own = parent_of(own))
    if (op_region(own) == region)
      return running.may_read_flow;
  return false;
}
