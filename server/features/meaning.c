#include "features/meaning.h"

#include "analysis/aliases.h"
#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/place.h"
#include "ir/walk.h"

// Each use is compared with each definition, so a name with more of them stays open.
enum { MOST_CANDIDATES = 32 };

typedef struct {
  Analysis *analysis;
  const EditLog *log;
  const Op *op;
  const Ref *ref;
  const Def *candidates[MOST_CANDIDATES];
  uint32_t count;
} Choice;

// A name that a nested region may not define again has a binding there and another outside.
static const Binding *outer_binding(const Binding *binding, const Ref *ref) {
  const Region *region = binding->region;
  if (ref->kind != NAME_VALUE ||
      region->flags & (REGION_SHADOWS | REGION_ISOLATED | REGION_ROOT | REGION_FUNCTION))
    return NULL;
  return lookup_name(region_outer(region), NAME_VALUE, ref->name);
}

static bool gather_candidates(Choice *choice) {
  const Ref *ref = choice->ref;
  for (const Binding *binding = ref->binding; binding; binding = outer_binding(binding, ref)) {
    for (const Def *def = binding->defs; def; def = def->next) {
      if (ref->kind != NAME_ANY && (def->kind == NAME_BLOCK) != (ref->kind == NAME_BLOCK))
        continue;
      if (choice->count == MOST_CANDIDATES)
        return false;
      choice->candidates[choice->count++] = def;
    }
  }
  return true;
}

// Keeps those that pass the test, unless that is none. Returns whether any passed.
static bool narrow(Choice *choice, bool (*passes)(const Choice *, const Def *)) {
  const Def *passed[MOST_CANDIDATES];
  uint32_t count = 0;
  EACH (def, choice->candidates, choice->count)
    if (passes(choice, *def))
      passed[count++] = *def;
  if (count == 0)
    return false;
  memcpy(choice->candidates, passed, count * sizeof *passed);
  choice->count = count;
  return true;
}

// A phi takes its value at the end of the block that control comes from.
static const Op *place_of_use(const Choice *choice) {
  const Ref *from =
      choice->ref->flags & REF_INCOMING ? phi_entry_block(choice->op, choice->ref) : NULL;
  if (!from)
    return choice->op;
  const Region *region = op_region(choice->op);
  uint32_t block = flow_block_named(analysis_flow(choice->analysis, region), from->name);
  return block == NO_BLOCK ? NULL : block_last(region, block);
}

static bool reaches_use(const Choice *choice, const Def *def) {
  const Op *user = place_of_use(choice);
  if (!user || def->kind != NAME_VALUE)
    return false;
  if (user == def->op && user != choice->op)
    return true;
  return analysis_dominates(choice->analysis, def, user);
}

// Where code is unreachable anything is allowed, but a use still means what is above it.
static bool precedes_use(const Choice *choice, const Def *def) {
  const Op *user = op_ancestor_in(place_of_use(choice), op_region(def->op));
  return user && (op_block(user) != op_block(def->op) || op_precedes(def->op, user));
}

static bool has_stated_type(const Choice *choice, const Def *def) {
  return !term_differs(
      analysis_resolve(choice->analysis, choice->op, choice->ref->type),
      analysis_resolve(choice->analysis, def->op, def_type(def, choice->ref->result)));
}

static uint32_t recency_of(const Choice *choice, const Def *def) {
  return edit_log_recency(choice->log, def_place(def));
}

// A use that was written before all of them went with the first that came.
static bool was_there_for_use(const Choice *choice, const Def *def) {
  uint32_t recency = recency_of(choice, def);
  if (recency <= edit_log_recency(choice->log, op_place(choice->op, choice->ref->span)))
    return true;
  EACH (other, choice->candidates, choice->count)
    if (recency_of(choice, *other) < recency)
      return false;
  return true;
}

static bool hides(const Choice *choice, const Def *def, const Def *other) {
  const Op *inner = op_ancestor_in(def->op, op_region(other->op));
  if (inner && op_block(inner) == op_block(other->op))
    return op_precedes(other->op, inner);
  return def_availability(choice->analysis, other, def->op) == AVAILABLE;
}

static bool is_nearest(const Choice *choice, const Def *def) {
  EACH (other, choice->candidates, choice->count)
    if (*other != def && !hides(choice, def, *other))
      return false;
  return true;
}

const Def *meant_definition(Analysis *analysis, const EditLog *log, const Op *op, const Ref *ref) {
  Choice choice = {.analysis = analysis, .log = log, .op = op, .ref = ref};
  if (!gather_candidates(&choice))
    return NULL;
  if (choice.count > 1) {
    bool is_reached = narrow(&choice, reaches_use);
    narrow(&choice, precedes_use);
    narrow(&choice, has_stated_type);
    narrow(&choice, was_there_for_use);
    if (is_reached)
      narrow(&choice, is_nearest);
  }
  return choice.count == 1 ? choice.candidates[0] : NULL;
}
