#include "analysis/bindings.h"

#include "analysis/aliases.h"
#include "ir/place.h"
#include "ir/walk.h"

// With more changed names than this, nearly every fragment's filter would match one.
enum { MOST_FILTERED_NAMES = 64 };

// All that the check of a user may read of a definition (verify/checker.h), and its place among
// other fragments.
static uint64_t def_fingerprint(const Def *def) {
  const Op *op = def->op;
  uint64_t hash = (uint64_t)def->kind << 48 | (uint64_t)def->count << 32 |
                  (uint64_t)(def->flags & ~DEF_MISNUMBERED) << 16 | op->flags;
  hash = hash_combine(hash, term_hash(def->type));
  hash = hash_combine(hash, term_hash(op->facts) + op->code);
  hash = hash_combine(hash, (uintptr_t)op->info);
  hash = hash_combine(hash, op_fragment(op)->segment->id << 32 | op_block(op));
  const Fragment *owner = op_region(op)->own.fragment;
  hash = hash_combine(hash, owner->segment->id << 32 | (uint64_t)(op_region(op) - owner->regions));
  if (def->kind == NAME_BLOCK)
    EACH (argument, op->defs, op->def_count)
      hash = hash_combine(hash, term_hash(argument->type));
  // `@a::@b` points into the table of `@a`, which is rebuilt with its fragment.
  if (def->kind == NAME_SYMBOL && op->region_count &&
      op->regions->flags & (REGION_SYMBOL_TABLE | REGION_MAYBE_SYMBOL_TABLE))
    hash = hash_combine(hash, op_fragment(op)->id);
  return hash;
}

static uint64_t binding_fingerprint(const Binding *binding) {
  uint64_t hash = 0;
  for (const Def *def = binding->defs; def; def = def->next)
    hash += def_fingerprint(def) * (def == binding->defs ? 3 : 1);
  return hash;
}

static bool defines_symbol(const Binding *binding) {
  return binding->defs && binding->defs->kind == NAME_SYMBOL;
}

static void touch(Analysis *analysis, Binding *binding) {
  if (binding->touched)
    return;
  binding->touched = true;
  vec_push(&analysis->touched,
           (TouchedBinding){binding, binding_fingerprint(binding), defines_symbol(binding)});
}

static Binding *binding_for(Analysis *analysis, Region *region, Name name) {
  MapSlot *slot = map_insert(&region->bindings, name);
  if (!slot->pointer) {
    Binding *binding = analysis->spare_bindings.count
                           ? vec_pop(&analysis->spare_bindings)
                           : ARENA_NEW(&analysis->binding_memory, Binding, 1);
    *binding = (Binding){.region = region, .name = name};
    slot->pointer = binding;
  }
  return slot->pointer;
}

static void insert_first(Binding *binding, Def *def) {
  def->previous = NULL;
  def->next = binding->defs;
  if (def->next)
    def->next->previous = def;
  binding->defs = def;
}

static void take_out(Binding *binding, const Def *def) {
  *(def->previous ? &def->previous->next : &binding->defs) = def->next;
  if (def->next)
    def->next->previous = def->previous;
}

static void count_reassignment(Analysis *analysis, Region *region, int change) {
  region->reassignments += (uint32_t)change;
  if (region->flags & REGION_MAYBE_SSA)
    list_region(analysis, region, 0);
}

void bind_def(Analysis *analysis, Def *def) {
  Region *region = op_region(def->op);
  if (!def->name || !region)
    return;
  if (def->flags & DEF_GLOBAL || def->kind == NAME_ALIAS)
    region = region_root(region);
  Binding *binding = binding_for(analysis, region, def->name);
  if (binding->defs || region_stays(region))
    touch(analysis, binding);
  if (binding->defs && def->kind == NAME_VALUE && binding->defs->kind == NAME_VALUE)
    count_reassignment(analysis, region, 1);
  def->binding = binding;
  insert_first(binding, def);
}

void unbind_def(Analysis *analysis, Def *def) {
  Binding *binding = def->binding;
  touch(analysis, binding);
  take_out(binding, def);
  if (binding->defs && def->kind == NAME_VALUE && binding->defs->kind == NAME_VALUE)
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

const Segment *binding_scope(const Binding *binding, bool is_symbol) {
  return (is_symbol ? region_root(binding->region) : binding->region)->own.fragment->segment;
}

typedef struct {
  const Segment *scope;
  Name name;
} Change;

static int compare_changes(const void *a, const void *b) {
  uint32_t left = ((const Change *)a)->scope->index;
  uint32_t right = ((const Change *)b)->scope->index;
  return (left > right) - (left < right);
}

static bool may_mention_any(const Fragment *fragment, const Change *changes, uint32_t count) {
  if (count > MOST_FILTERED_NAMES)
    return true;
  EACH (change, changes, count)
    if (fragment_may_mention(fragment, change->name))
      return true;
  return false;
}

static bool mentions_any(const Op *op, const Map *names) {
  EACH (ref, op->refs, op->ref_count)
    if (map_find(names, ref->name))
      return true;
  EACH (def, op->defs, op->def_count)
    if (map_find(names, def->name))
      return true;
  return false;
}

// The changes have one scope.
static void queue_mentions(Analysis *analysis, const Change *changes, uint32_t count) {
  Map names = {0};
  EACH (change, changes, count)
    map_insert(&names, change->name);
  for (uint32_t i = changes->scope->index; i < changes->scope->end; i++) {
    Fragment *fragment = segment_fragment(analysis->outline.segments.items[i]);
    if (!may_mention_any(fragment, changes, count) || fragment->state & FRAGMENT_CHANGING)
      continue;
    EACH (op, fragment->ops, fragment->op_count)
      if (mentions_any(op, &names))
        queue_op(analysis, op, NEEDS_ALL);
  }
  map_free(&names);
}

void queue_users_of_changed_bindings(Analysis *analysis) {
  VEC(Change) changes = {0};
  VEC_EACH (touched, &analysis->touched) {
    Binding *binding = touched->binding;
    put_first_in_front(binding);
    if (!region_stays(binding->region) || binding_fingerprint(binding) == touched->fingerprint)
      continue;
    bool is_symbol = touched->was_symbol || defines_symbol(binding);
    vec_push(&changes, (Change){binding_scope(binding, is_symbol), binding->name});
    if (binding->region->flags & REGION_ROOT)
      aliases_note_change(analysis, binding->region, binding->name);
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
      map_remove(&binding->region->bindings, binding->name);
      vec_push(&analysis->spare_bindings, binding);
    }
  }
  analysis->touched.count = 0;
}

void recycle_bindings(Analysis *analysis, const Region *region) {
  EACH (slot, region->bindings.slots, region->bindings.capacity)
    if (slot->key)
      vec_push(&analysis->spare_bindings, slot->pointer);
}
