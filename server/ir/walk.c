#include "ir/walk.h"

#include "ir/band.h"

// The first operation of the first run from `index` on that has all of `flags`.
static Op *first_from(const Region *region, uint32_t index, uint32_t flags) {
  for (; region && index < region->runs.count; index++) {
    const Run *run = region->runs.items[index];
    if (run->count && (run->summary.flags & flags) == flags)
      return run->ops;
  }
  return NULL;
}

static Op *last_before(const Region *region, uint32_t index, uint32_t flags) {
  while (region && index-- > 0) {
    const Run *run = region->runs.items[index];
    if (run->count && (run->summary.flags & flags) == flags)
      return &run->ops[run->count - 1];
  }
  return NULL;
}

static Op *step_forward(const Op *op, uint32_t flags) {
  const Run *run = op->run;
  return op + 1 < run->ops + run->count ? (Op *)op + 1
                                        : first_from(run->region, run->index + 1, flags);
}

static Op *step_back(const Op *op, uint32_t flags) {
  const Run *run = op->run;
  return op > run->ops ? (Op *)op - 1 : last_before(run->region, run->index, flags);
}

Op *region_first(const Region *region) {
  return first_from(region, 0, 0);
}

Op *region_last(const Region *region) {
  return last_before(region, region->runs.count, 0);
}

Op *op_next(const Op *op) {
  assert(may_read_siblings_of(op));
  return step_forward(op, 0);
}

Op *op_previous(const Op *op) {
  assert(may_read_siblings_of(op));
  return step_back(op, 0);
}

Op *op_next_significant(const Op *op) {
  assert(may_read_siblings_of(op));
  Op *next = step_forward(op, RUN_SIGNIFICANT);
  while (next && next->flags & OP_TRIVIA)
    next = step_forward(next, RUN_SIGNIFICANT);
  return next;
}

static Op *skip_trivia_back(Op *op) {
  while (op && op->flags & OP_TRIVIA)
    op = step_back(op, RUN_SIGNIFICANT);
  return op;
}

Op *op_previous_significant(const Op *op) {
  assert(may_read_siblings_of(op));
  return skip_trivia_back(step_back(op, RUN_SIGNIFICANT));
}

Op *op_previous_exceptional(const Op *op) {
  const Run *run = op->run;
  for (uint32_t at = (uint32_t)(op - run->ops);; at = run->count) {
    while (run->summary.flags & RUN_HAS_EXCEPTIONS && at-- > 0)
      if (run->ops[at].is_exceptional)
        return &run->ops[at];
    if (!run->index)
      return NULL;
    run = run->region->runs.items[run->index - 1];
  }
}

static Op *first_in_regions(const Op *op, uint32_t from) {
  Op *first = NULL;
  for (uint32_t i = from; !first && i < op->region_count; i++)
    first = region_first(&op->regions[i]);
  return first;
}

Op *op_next_within(const Op *op, const Region *within) {
  assert(no_check_is_running());
  Op *next = first_in_regions(op, 0);
  while (!next) {
    const Region *region = op_region(op);
    next = op_next(op);
    if (next || !region || region == within)
      break;
    op = region->parent;
    next = first_in_regions(op, (uint32_t)(region - op->regions) + 1);
  }
  return next;
}

bool region_is_empty(const Region *region) {
  return !(region->summary.flags & (RUN_LEADS_WITH_LABEL | RUN_LEADS_WITH_OP));
}

Region *region_root(const Region *region) {
  return region->own.model->root;
}

Region *region_enclosing(const Region *region, uint32_t flags) {
  while (region && !(region->flags & flags))
    region = region_next_out(region, (Sought){.flags = flags});
  return (Region *)region;
}

Op *op_ancestor_in(const Op *op, const Region *region) {
  while (op && op_region(op) != region)
    op = op_next_out(op, (Sought){.region = region});
  return (Op *)op;
}

bool op_precedes(const Op *a, const Op *b) {
  return a->run == b->run ? a < b : a->run->index < b->run->index;
}

// The first operation of `block` or of a later one.
static Op *first_at_or_after(const Region *region, uint32_t block) {
  if (block == 0)
    return region_first(region);
  uint32_t low = 0;
  uint32_t high = region->runs.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    const Run *run = region->runs.items[middle];
    if ((int64_t)run->first_block + run->summary.labels < block)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == region->runs.count)
    return NULL;
  const Run *run = region->runs.items[low];
  Op *first = run->ops;
  for (uint32_t left = run->count; left > 1; left -= left / 2)
    if (op_block(&first[left / 2 - 1]) < block)
      first += left / 2;
  return first;
}

Op *block_first(const Region *region, uint32_t block) {
  return first_at_or_after(region, block);
}

Op *block_last(const Region *region, uint32_t block) {
  assert(may_read_flow_of(region) || may_read_siblings_of(region_first(region)));
  if (block >= region->block_count)
    return NULL;
  const Op *next = first_at_or_after(region, block + 1);
  return skip_trivia_back(next ? step_back(next, 0) : region_last(region));
}

Def *op_def_of_kind(const Op *op, NameKind kind) {
  EACH (def, op->defs, op->def_count)
    if (def->kind == kind && def->name)
      return def;
  return NULL;
}

Ref *op_ref_with(const Op *op, unsigned flag) {
  EACH (ref, op->refs, op->ref_count)
    if (ref->flags & flag)
      return ref;
  return NULL;
}

uint32_t def_block(const Def *def) {
  return op_block(def->op) + !(def->op->flags & (OP_LABEL | OP_PARAMETERS));
}

Def *block_name(const Region *region, uint32_t block) {
  const Op *op = block_first(region, block);
  if (op && block > 0 && !(op->flags & OP_LABEL)) {
    // The terminator before a block with no label numbers it.
    do
      op = op_previous(op);
    while (op && !(op->flags & OP_TERMINATOR));
    return op ? op_def_of_kind(op, NAME_BLOCK) : NULL;
  }
  for (; op && op->flags & (OP_LABEL | OP_PARAMETERS | OP_TRIVIA); op = op_next_significant(op)) {
    Def *name = op_def_of_kind(op, NAME_BLOCK);
    if (name || op->flags & OP_LABEL)
      return name;
  }
  return NULL;
}

Def *block_arguments(const Region *region, uint32_t block, uint32_t *count) {
  *count = 0;
  for (const Op *op = block_first(region, block);
       op && op->flags & (OP_LABEL | OP_PARAMETERS | OP_TRIVIA); op = op_next_significant(op)) {
    Def *first = op->flags & OP_TRIVIA ? NULL : op_def_of_kind(op, NAME_VALUE);
    while (first && first + *count < op->defs + op->def_count && first[*count].kind == NAME_VALUE)
      ++*count;
    if (first || op->flags & OP_LABEL)
      return first;
  }
  return NULL;
}
