// How control passes through the regions of an operation is not known. So a store inside one may or
// may not have run, any number of times, once that operation has started.

#include "analysis/stores.h"

#include "analysis/aliases.h"
#include "analysis/flow.h"
#include "analysis/state.h"
#include "ir/walk.h"

// A variable whose stores lead to more blocks than its share of this gets no warning. Without that,
// the time would follow the product of variables and blocks.
enum { SEARCH_BUDGET = 1 << 23, LEAST_SEARCH = 64 };

typedef struct {
  const Def *slot;
  Op *op;
  uint32_t order; // in the text
} Access;

typedef VEC(Access) Accesses;

static const Def *slot_named(const Ref *ref) {
  const Def *def = ref_target(ref);
  return def && def->kind == NAME_VALUE && def->op->flags & OP_SLOT ? def : NULL;
}

static bool leaks(const Op *op, const Ref *ref) {
  return !(ref->flags & REF_ADDRESS) || !(op->flags & (OP_LOAD | OP_STORE)) ||
         op->flags & OP_BROKEN;
}

// Appends the loads and stores of the region's variables, or of `only` that one, in the order of
// the text. `escaped` gets the variables whose address goes elsewhere.
static void find_accesses(const Region *region, const Def *only, Accesses *out, Map *escaped) {
  for (Op *op = region_first(region); op; op = op_next_within(op, region)) {
    const Def *own = op->flags & OP_SLOT ? op_def_of_kind(op, NAME_VALUE) : NULL;
    if (own && op->flags & (OP_STORE | OP_BROKEN) && op_region(op) == region &&
        (!only || own == only))
      vec_push(out, (Access){own, op, out->count});
    EACH (ref, op->refs, op->ref_count) {
      const Def *slot = ref->flags & REF_MARKER ? NULL : ref_definition(ref);
      if (!slot || !(slot->op->flags & OP_SLOT) || op_region(slot->op) != region ||
          (only && slot != only))
        continue;
      if (leaks(op, ref) || !slot_named(ref))
        map_insert(escaped, (uintptr_t)slot);
      vec_push(out, (Access){slot, op, out->count});
    }
  }
}

static bool is_store(const Access *access) {
  return access->op->flags & OP_STORE || access->op == access->slot->op;
}

static const Op *anchor_of(const Access *access) {
  return op_ancestor_in(access->op, op_region(access->slot->op));
}

// The loads and stores of one variable.
typedef struct {
  const Flow *flow;
  const Access *accesses;
  uint32_t count;
  uint32_t budget;
  const Access *first_store;
  Map first_store_in; // by block + 1: the operation there that is or holds the first store
  Map after_store;    // by block + 1: the blocks that some store can run before
} Variable;

static void find_blocks_after_stores(Variable *variable) {
  Indices pending = {0};
  EACH (access, variable->accesses, variable->count) {
    const Op *anchor = is_store(access) ? anchor_of(access) : NULL;
    if (anchor && dom_tree_reaches(&variable->flow->dominators, op_block(anchor)) &&
        !map_find(&variable->first_store_in, op_block(anchor) + 1)) {
      map_insert(&variable->first_store_in, op_block(anchor) + 1)->constant = anchor;
      vec_push(&pending, op_block(anchor));
    }
  }
  const Graph *successors = &variable->flow->successors;
  while (pending.count && variable->after_store.count <= variable->budget) {
    uint32_t block = vec_pop(&pending);
    EACH (to, graph_targets(successors, block), graph_degree(successors, block)) {
      if (!map_find(&variable->after_store, *to + 1)) {
        map_insert(&variable->after_store, *to + 1);
        vec_push(&pending, *to);
      }
    }
  }
  vec_free(&pending);
}

static bool runs_no_later(const Op *store, const Op *load) {
  return store == load || op_precedes(store, load);
}

static bool is_never_stored(Variable *variable, const Access *load) {
  const DomTree *dominators = &variable->flow->dominators;
  const Op *anchor = anchor_of(load);
  uint32_t block = op_block(anchor);
  if (!dom_tree_reaches(dominators, block))
    return false;
  if (!variable->first_store)
    return true;
  // Nearly always the first store settles it, and no search is needed.
  const Op *first = anchor_of(variable->first_store);
  if (runs_no_later(first, anchor) && dom_tree_dominates(dominators, op_block(first), block))
    return false;
  if (!variable->first_store_in.count)
    find_blocks_after_stores(variable);
  if (variable->after_store.count > variable->budget)
    return false;
  const Op *local = map_get(&variable->first_store_in, block + 1);
  return !map_find(&variable->after_store, block + 1) && !(local && runs_no_later(local, anchor));
}

static void mark_loads(Analysis *analysis, Variable *variable, bool decidable) {
  EACH (access, variable->accesses, variable->count)
    if (!variable->first_store && is_store(access))
      variable->first_store = access;
  EACH (access, variable->accesses, variable->count) {
    Op *op = access->op;
    const Ref *address = op->flags & OP_LOAD ? op_ref_with(op, REF_ADDRESS) : NULL;
    const Def *loaded = address ? ref_definition(address) : NULL;
    if (!loaded || loaded != access->slot)
      continue;
    if ((decidable && is_never_stored(variable, access)) != !!(op->state & NEVER_STORED)) {
      op->state ^= NEVER_STORED;
      queue_op(analysis, op, NEEDS_FLOW);
    }
  }
  map_free(&variable->first_store_in);
  map_free(&variable->after_store);
}

static int compare_accesses(const void *a, const void *b) {
  const Access *left = a;
  const Access *right = b;
  if (left->slot != right->slot)
    return (uintptr_t)left->slot < (uintptr_t)right->slot ? -1 : 1;
  return (left->order > right->order) - (left->order < right->order);
}

static uint32_t count_variables(const Accesses *sorted) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < sorted->count; i++)
    count += i == 0 || sorted->items[i].slot != sorted->items[i - 1].slot;
  return count;
}

void update_never_stored(Analysis *analysis, Region *region) {
  RegionCache *cache = &region->cache;
  if (cache->never_stored.revision == cache->changed.variables)
    return;
  cache->never_stored.revision = cache->changed.variables;
  if (!(region->summary.flags & RUN_HAS_SLOTS))
    return;
  // Where order does not matter, no load is known to come first.
  if (region->flags & REGION_ROOT || (region->flags & REGION_GRAPH && region->block_count == 1))
    return;
  Accesses accesses = {0};
  Map escaped = {0};
  find_accesses(region, NULL, &accesses, &escaped);
  vec_sort(&accesses, compare_accesses);
  const Flow *flow = analysis_flow(analysis, region);
  uint32_t budget = LEAST_SEARCH + SEARCH_BUDGET / (count_variables(&accesses) + 1);
  bool edges_known = region->block_count == 1 || !flow->incomplete;
  for (uint32_t first = 0, end = 0; first < accesses.count; first = end) {
    const Def *slot = accesses.items[first].slot;
    while (end < accesses.count && accesses.items[end].slot == slot)
      end++;
    Variable variable = {
        .flow = flow, .accesses = accesses.items + first, .count = end - first, .budget = budget};
    mark_loads(analysis, &variable, edges_known && !map_find(&escaped, (uintptr_t)slot));
  }
  analysis->counters.slot_analyses++;
  vec_free(&accesses);
  map_free(&escaped);
}

// A walk from a load against the flow of control.
typedef struct {
  const Def *slot;
  Accesses stores;
  bool *reaches; // beside `stores`
  bool maybe_unstored;
  Map last_store_in; // by block + 1 of the variable's region: one more than its index
} Search;

// Goes back through a block from the store before `end`, and from `before` if that is not NULL.
// Returns whether something there hides all earlier stores.
static bool search_block(Search *search, const Region *region, uint32_t block, const Op *before,
                         uint32_t end) {
  for (uint32_t i = end; i-- > 0;) {
    const Op *store = search->stores.items[i].op;
    const Op *anchor = op_ancestor_in(store, region);
    if (anchor && op_block(anchor) < block)
      break;
    if (!anchor || op_block(anchor) != block || (before && !op_precedes(anchor, before)))
      continue;
    search->reaches[i] = true;
    if (anchor == store)
      return true;
  }
  // Each time the variable is made, it is a new one.
  bool made_here = region == op_region(search->slot->op) && block == op_block(search->slot->op);
  search->maybe_unstored |= made_here;
  return made_here;
}

static void search_predecessors(Search *search, const Flow *flow, uint32_t start) {
  const Region *region = op_region(search->slot->op);
  for (uint32_t i = 0; i < search->stores.count; i++)
    map_insert(&search->last_store_in, op_block(anchor_of(&search->stores.items[i])) + 1)->number =
        i + 1;
  bool *visited = xcalloc(region->block_count, sizeof *visited);
  Indices pending = {0};
  vec_push(&pending, start);
  while (pending.count) {
    uint32_t block = vec_pop(&pending);
    EACH (from, graph_targets(&flow->predecessors, block),
          graph_degree(&flow->predecessors, block)) {
      if (visited[*from] || !dom_tree_reaches(&flow->dominators, *from))
        continue;
      visited[*from] = true;
      const MapSlot *last = map_find(&search->last_store_in, *from + 1);
      if (!search_block(search, region, *from, NULL, last ? (uint32_t)last->number : 0))
        vec_push(&pending, *from);
    }
  }
  vec_free(&pending);
  free(visited);
}

static void search_from(Analysis *analysis, Search *search, const Op *op) {
  while (!search_block(search, op_region(op), op_block(op), op, search->stores.count)) {
    if (op_region(op) == op_region(search->slot->op)) {
      search_predecessors(search, analysis_flow(analysis, op_region(op)), op_block(op));
      return;
    }
    op = op_parent(op);
    for (uint32_t i = 0; i < search->stores.count; i++)
      search->reaches[i] |= op_ancestor_in(search->stores.items[i].op, op_region(op)) == op;
  }
}

// A store of another type may write only a part of what is read.
static bool has_other_type(Analysis *analysis, const Op *store, const Op *load) {
  const Ref *stored = op_ref_with(store, REF_STORED);
  const Def *loaded = op_def_of_kind(load, NAME_VALUE);
  return stored && loaded &&
         term_differs(analysis_resolve(analysis, store, stored->type),
                      analysis_resolve(analysis, load, loaded->type));
}

bool analysis_reaching_stores(Analysis *analysis, const Op *load, ReachingStores *out) {
  const Ref *address = load->flags & OP_LOAD ? op_ref_with(load, REF_ADDRESS) : NULL;
  const Def *slot = address ? slot_named(address) : NULL;
  if (!slot || !op_ancestor_in(load, op_region(slot->op)))
    return false;
  Accesses accesses = {0};
  Map escaped = {0};
  find_accesses(op_region(slot->op), slot, &accesses, &escaped);
  bool contained = !escaped.count;
  Search search = {.slot = slot, .reaches = xcalloc(accesses.count, sizeof(bool))};
  VEC_EACH (access, &accesses)
    if (access->op->flags & OP_STORE)
      vec_push(&search.stores, *access);
  VEC_EACH (store, &search.stores)
    contained = contained && !has_other_type(analysis, store->op, load);
  if (contained)
    search_from(analysis, &search, load);
  for (uint32_t i = 0; i < search.stores.count; i++)
    if (search.reaches[i])
      vec_push(&out->stores, search.stores.items[i].op);
  out->maybe_unstored = search.maybe_unstored;
  free(search.reaches);
  vec_free(&search.stores);
  map_free(&search.last_store_in);
  vec_free(&accesses);
  map_free(&escaped);
  return contained;
}
