#include "analysis/names.h"

#include "ir/band.h"
#include "ir/walk.h"

static Binding *binding_in(const Region *region, Name name) {
  Binding *binding = map_get(&region->bindings, name);
  return binding && binding->defs ? binding : NULL;
}

bool def_precedes(const Def *def, const Op *op) {
  const Op *ancestor = op_ancestor_in(op, op_region(def->op));
  return ancestor && op_precedes(def->op, ancestor);
}

// The nearest sure definition that comes before `op`, up to a region with one of `barriers`.
static Binding *preceding_binding(const Op *op, Name name, uint32_t barriers) {
  Sought sought = {name, barriers, NULL};
  for (const Region *region; (region = op_region(op)); op = region_way_out(region, sought)) {
    Binding *binding = binding_in(region, name);
    if (binding && !(binding->defs->flags & DEF_TENTATIVE) && def_precedes(binding->defs, op))
      return binding;
    if (region->flags & barriers)
      break;
  }
  return NULL;
}

const Def *def_shadowed(const Def *def) {
  enum { BARRIERS = REGION_SHADOWS | REGION_ISOLATED | REGION_DAMAGED };
  const Region *region = def->binding->region;
  const Binding *outer =
      region->flags & BARRIERS ? NULL : preceding_binding(region->parent, def->name, BARRIERS);
  return outer ? outer->defs : NULL;
}

static Meaning find_value(const Region *region, Name name) {
  bool headless = false;
  for (; region; region = region_next_out(region, (Sought){name, REGION_HEADLESS, NULL})) {
    Binding *binding = binding_in(region, name);
    if (binding && binding->defs->flags & DEF_TENTATIVE) {
      Binding *outer = preceding_binding(region->parent, name, REGION_ISOLATED);
      return (Meaning){outer ? outer : binding, .guessed = true};
    }
    if (binding)
      return (Meaning){binding, .guessed = headless};
    headless |= !!(region->flags & REGION_HEADLESS);
  }
  return (Meaning){.excused = headless};
}

// A name in the header of an operation with regions, which may declare an argument instead.
static Meaning find_header_value(const Op *op, Name name) {
  Binding *binding = preceding_binding(op, name, REGION_ISOLATED);
  if (binding)
    return (Meaning){.binding = binding};
  Meaning meaning = find_value(op_region(op), name);
  const Def *def = meaning.binding ? meaning.binding->defs : NULL;
  return def && def->flags & (DEF_TENTATIVE | DEF_GLOBAL) ? meaning : (Meaning){0};
}

static Meaning find_symbol(const Region *region, Name name, bool optional) {
  enum { IN_DOUBT = REGION_MAYBE_SYMBOL_TABLE | REGION_DAMAGED };
  bool unsure = false;
  while (region) {
    Binding *binding = binding_in(region, name);
    if (binding)
      return (Meaning){.binding = binding};
    unsure |= !!(region->flags & IN_DOUBT);
    if (region->flags & REGION_SYMBOL_TABLE && !optional && !unsure)
      break;
    uint32_t flags = unsure ? 0 : IN_DOUBT | (optional ? 0 : REGION_SYMBOL_TABLE);
    region = region_next_out(region, (Sought){name, flags, NULL});
  }
  return (Meaning){.excused = unsure};
}

static Meaning find_nested_symbol(const Op *op, const Ref *ref) {
  const Def *table = ref > op->refs ? ref_target(ref - 1) : NULL;
  if (!table)
    return (Meaning){.excused = true};
  const Op *owner = table->op;
  const Region *region = owner->region_count ? owner->regions : NULL;
  if (!region || !(region->flags & (REGION_SYMBOL_TABLE | REGION_MAYBE_SYMBOL_TABLE)))
    return (Meaning){.excused = owner->flags & (OP_UNKNOWN | OP_BROKEN)};
  Binding *binding = binding_in(region, ref->name);
  return (Meaning){binding && binding->defs->kind == NAME_SYMBOL ? binding : NULL,
                   .excused = region->flags & (REGION_MAYBE_SYMBOL_TABLE | REGION_DAMAGED)};
}

static Meaning find_block(const Region *region, Name name) {
  Binding *binding = binding_in(region, name);
  if (binding)
    return (Meaning){.binding = binding};
  binding = binding_in(region_root(region), name);
  return (Meaning){binding && binding->defs->flags & DEF_GLOBAL ? binding : NULL,
                   .excused = region->flags & REGION_DAMAGED};
}

static Meaning find_name(const Region *region, NameKind kind, Name name, bool optional) {
  switch (kind) {
  case NAME_BLOCK:
    return find_block(region, name);
  case NAME_SYMBOL:
    return find_symbol(region, name, optional);
  case NAME_ALIAS:
    return (Meaning){.binding = binding_in(region_root(region), name)};
  case NAME_LITERAL:
    return (Meaning){.excused = true};
  default:
    return find_value(region, name);
  }
}

Binding *lookup_name(const Region *region, NameKind kind, Name name) {
  return find_name(region, kind, name, false).binding;
}

Meaning ref_meaning(const Op *op, const Ref *ref) {
  bool optional = ref->flags & REF_OPTIONAL;
  if (ref->flags & REF_NESTED && ref->kind != NAME_LITERAL)
    return find_nested_symbol(op, ref);
  if (optional && ref->kind == NAME_VALUE && op->region_count)
    return find_header_value(op, ref->name);
  return find_name(op_region(op), ref->kind, ref->name, optional);
}
