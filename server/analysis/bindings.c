#include "analysis/bindings.h"

#include "analysis/aliases.h"
#include "analysis/explain.h"
#include "analysis/resolve.h"
#include "base/trace.h"
#include "ir/filter.h"
#include "ir/place.h"
#include "ir/walk.h"

// With more changed names than this, nearly every segment model's filter would match one.
enum { MOST_FILTERED_NAMES = 64 };

// All that the check of a user may read of a definition (verify/checker.h), and its place among
// other segment models.
static uint64_t def_fingerprint(const Def *def) {
  const Op *op = def->op;
  uint64_t hash = (uint64_t)def->kind << 48 | (uint64_t)def->count << 32 |
                  (uint64_t)(def->flags & ~DEF_MISNUMBERED) << 16 | op->flags;
  hash = hash_combine(hash, term_hash(def->type));
  hash = hash_combine(hash, term_hash(op->facts) + op->code);
  hash = hash_combine(hash, (uintptr_t)op->info);
  hash = hash_combine(hash, op_model(op)->segment->id << 32 | op_block(op));
  const SegmentModel *owner = op_region(op)->own.model;
  hash = hash_combine(hash, owner->segment->id << 32 | (uint64_t)(op_region(op) - owner->regions));
  if (def->flags & DEF_GLOBAL)
    hash = hash_combine(hash, !region_enclosing(op_region(op), REGION_DAMAGED));
  if (def->kind == NAME_BLOCK)
    EACH (argument, op->defs, op->def_count)
      hash = hash_combine(hash, term_hash(argument->type));
  // `@a::@b` points into the table of `@a`, which is rebuilt with its segment model.
  if (def->kind == NAME_SYMBOL && op->region_count &&
      op->regions->flags & (REGION_SYMBOL_TABLE | REGION_MAYBE_SYMBOL_TABLE))
    hash = hash_combine(hash, op_model(op)->id);
  return hash;
}

static uint64_t binding_fingerprint(const Binding *binding) {
  uint64_t hash = 0;
  for (const Def *def = binding->defs; def; def = def->next)
    hash += def_fingerprint(def) * (def == binding->defs ? 3 : 1);
  return hash;
}

static bool defines(const Binding *binding, NameKind kind) {
  return binding->defs && binding->defs->kind == kind;
}

static void touch(Analysis *analysis, Binding *binding, Name name) {
  if (binding->touched)
    return;
  binding->touched = true;
  vec_push(&analysis->touched,
           (TouchedBinding){binding, name, binding_fingerprint(binding),
                            defines(binding, NAME_SYMBOL), defines(binding, NAME_ALIAS)});
}

static void add_spare(SegmentModel *owner, Binding *binding) {
  binding->next_spare = owner->link.spare_bindings;
  owner->link.spare_bindings = binding;
}

static void add_spares(SegmentModel *owner, uint32_t count) {
  Binding *spares = count ? ARENA_NEW(&owner->slab->terms.arena, Binding, count) : NULL;
  while (count-- > 0)
    add_spare(owner, &spares[count]);
}

static Binding *binding_for(Region *region, Name name) {
  MapSlot *slot = map_insert(&region->bindings, name);
  if (slot->pointer)
    return slot->pointer;
  SegmentModel *owner = region->own.model;
  if (!owner->link.spare_bindings)
    add_spares(owner, 1);
  Binding *binding = owner->link.spare_bindings;
  owner->link.spare_bindings = binding->next_spare;
  *binding = (Binding){.region = region};
  slot->pointer = binding;
  return binding;
}

static void insert_first(Binding *binding, Def *def) {
  def->previous = NULL;
  def->next = binding->defs;
  if (def->next)
    def->next->previous = def;
  binding->defs = def;
}

static void take_out(Binding *binding, const Def *def) {
  if (def->previous)
    def->previous->next = def->next;
  else
    binding->defs = def->next;
  if (def->next)
    def->next->previous = def->previous;
}

static void count_reassignment(Analysis *analysis, Region *region, int change) {
  region->cache.reassignments += (uint32_t)change;
  if (region->flags & REGION_MAYBE_SSA)
    list_region(analysis, region, 0);
}

static bool is_reassignment(const Binding *binding, const Def *def) {
  return binding->defs && def->kind == NAME_VALUE && binding->defs->kind == NAME_VALUE;
}

void bind_def(Analysis *analysis, Def *def) {
  Region *region = op_region(def->op);
  if (!def->name || !region || def->binding)
    return;
  if (def_is_of_root(def))
    region = region_root(region);
  Binding *binding = binding_for(region, def->name);
  if (binding->defs || region_stays(region))
    touch(analysis, binding, def->name);
  if (is_reassignment(binding, def))
    count_reassignment(analysis, region, 1);
  def->binding = binding;
  insert_first(binding, def);
}

void unbind_def(Analysis *analysis, Def *def) {
  Binding *binding = def->binding;
  touch(analysis, binding, def->name);
  take_out(binding, def);
  // While the name has no definition, its uses come and go unnoticed.
  if (def->op->flags & OP_SLOT && region_stays(op_region(def->op)))
    note_variables_changed(analysis, op_region(def->op));
  if (is_reassignment(binding, def))
    count_reassignment(analysis, binding->region, -1);
  def->binding = NULL;
}

// Guesses come last.
static uint64_t def_rank(const Def *def) {
  return (uint64_t) !!(def->flags & DEF_TENTATIVE) << 32 | def_place(def).start;
}

static void put_first_in_front(Binding *binding) {
  Def *first = binding->defs;
  if (!first || !first->next)
    return;
  uint64_t lowest = def_rank(first);
  for (Def *def = first->next; def; def = def->next) {
    uint64_t rank = def_rank(def);
    if (rank < lowest || (rank == lowest && def < first)) {
      first = def;
      lowest = rank;
    }
  }
  take_out(binding, first);
  insert_first(binding, first);
}

void bind_inner_defs(Region *region) {
  const Run *run = &region->own;
  if (!run->count)
    return;
  const Op *last = &run->ops[run->count - 1];
  Def *defs = run->ops->defs;
  uint32_t count = (uint32_t)(last->defs + last->def_count - defs);
  uint32_t own = 0;
  EACH (def, defs, count)
    own += def->name && !def_is_of_root(def);
  map_reserve(&region->bindings, own);
  add_spares(run->model, own);
  EACH (def, defs, count) {
    if (!def->name || def_is_of_root(def))
      continue;
    def->binding = binding_for(region, def->name);
    region->cache.reassignments += is_reassignment(def->binding, def);
    insert_first(def->binding, def);
  }
  EACH (def, defs, count)
    if (def->next && !def->previous)
      put_first_in_front(def->binding);
}

const Segment *binding_scope(const Binding *binding, bool is_symbol) {
  return (is_symbol ? region_root(binding->region) : binding->region)->own.model->segment;
}

typedef struct {
  const Segment *scope;
  Name name;
  bool binds_as_before; // only what the name stands for has changed
  bool is_alias;        // or was one
} Change;

static int compare_changes(const void *a, const void *b) {
  uint32_t left = ((const Change *)a)->scope->index;
  uint32_t right = ((const Change *)b)->scope->index;
  return (left > right) - (left < right);
}

static bool may_mention_any(const SegmentModel *model, const Change *changes, uint32_t count) {
  if (count > MOST_FILTERED_NAMES)
    return true;
  EACH (change, changes, count)
    if (segment_model_may_mention(model, change->name))
      return true;
  return false;
}

static bool may_have_looked_up_any(const SegmentModel *model, const Change *changes,
                                   uint32_t count) {
  if (count > MOST_FILTERED_NAMES)
    return true;
  EACH (change, changes, count)
    if (change->is_alias && segment_model_may_have_looked_up(model, change->name))
      return true;
  return false;
}

// Names that changed, with the phases that an operation needs if it mentions one.
typedef struct {
  Map needs;
  // Rules out most other names, with fewer branches than the map.
  uint64_t filter[MODEL_FILTER_WORDS];
} ChangedNames;

static unsigned needs_for(const ChangedNames *names, Name name) {
  const MapSlot *slot = filter_may_hold(names->filter, name) ? map_find(&names->needs, name) : NULL;
  return slot ? (unsigned)slot->number : 0;
}

static void queue_if_mentioned(Analysis *analysis, Op *op, const ChangedNames *names) {
  unsigned needs = 0;
  EACH (ref, op->refs, op->ref_count) {
    unsigned own = needs_for(names, ref->name);
    needs |= own;
    if ((ref->flags & REF_NESTED ? needs : own) & NEEDS_RESOLVING)
      release_ref(analysis, ref);
  }
  EACH (def, op->defs, op->def_count)
    needs |= needs_for(names, def->name);
  if (needs)
    queue_op(analysis, op, needs);
}

// The changes have one scope.
static void queue_mentions(Analysis *analysis, const Change *changes, uint32_t count) {
  ChangedNames names = {0};
  bool has_alias = false;
  EACH (change, changes, count) {
    has_alias |= change->is_alias;
    map_insert(&names.needs, change->name)->number |=
        change->binds_as_before ? NEEDS_CHECKING : NEEDS_ALL;
    filter_add(names.filter, change->name);
  }
  for (uint32_t i = changes->scope->index; i < changes->scope->end; i++) {
    SegmentModel *model = segment_model(analysis->segment_tree.segments.items[i]);
    if (may_mention_any(model, changes, count) && !(model->link.state & MODEL_NEW))
      EACH (op, model->ops, model->op_count)
        queue_if_mentioned(analysis, op, &names);
    if (has_alias && model->has_looked_up && may_have_looked_up_any(model, changes, count))
      EACH (op, model->ops, model->op_count)
        queue_op(analysis, op, NEEDS_CHECKING);
  }
  map_free(&names.needs);
}

void queue_users_of_changed_bindings(Analysis *analysis) {
  VEC(Change) changes = {0};
  VEC_EACH (touched, &analysis->touched) {
    Binding *binding = touched->binding;
    put_first_in_front(binding);
    if (!region_stays(binding->region) || binding_fingerprint(binding) == touched->fingerprint)
      continue;
    if (tracing)
      explain_changed_binding(analysis, binding);
    bool is_symbol = touched->was_symbol || defines(binding, NAME_SYMBOL);
    bool stays_alias = touched->was_alias && defines(binding, NAME_ALIAS);
    bool is_alias = touched->was_alias || defines(binding, NAME_ALIAS);
    vec_push(&changes,
             (Change){binding_scope(binding, is_symbol), touched->name, stays_alias, is_alias});
    if (binding->region->flags & REGION_ROOT)
      aliases_note_change(analysis, binding->region, touched->name);
  }
  vec_sort(&changes, compare_changes);
  for (uint32_t first = 0, end = 0; first < changes.count; first = end) {
    while (end < changes.count && changes.items[end].scope == changes.items[first].scope)
      end++;
    queue_mentions(analysis, changes.items + first, end - first);
  }
  vec_free(&changes);
}

void recycle_empty_bindings(Analysis *analysis) {
  VEC_EACH (touched, &analysis->touched) {
    Binding *binding = touched->binding;
    binding->touched = false;
    if (!binding->defs) {
      map_remove(&binding->region->bindings, touched->name);
      add_spare(binding->region->own.model, binding);
    }
  }
  analysis->touched.count = 0;
}
