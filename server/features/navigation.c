#include "features/navigation.h"
#include "base/os.h"
#include "workspace/uri.h"

#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

static void add_definition(const Def *def, Occurrences *out) {
  vec_push(out, (Occurrence){def_place(def), true});
}

// Of several guesses at a region argument the first defines it, and the others are uses.
static void add_definitions(const Binding *binding, Occurrences *out) {
  for (const Def *def = binding->defs; def; def = def->next)
    vec_push(out,
             (Occurrence){def_place(def), def == binding->defs || !(def->flags & DEF_TENTATIVE)});
}

// A token that both defines and mentions a name counts once, as a definition.
static void put_in_order(Occurrences *list) {
  vec_sort(list, compare_by_span);
  uint32_t kept = 0;
  VEC_EACH (item, list) {
    if (kept && !compare_by_span(&list->items[kept - 1], item))
      list->items[kept - 1].defines |= item->defines;
    else
      list->items[kept++] = *item;
  }
  list->count = kept;
}

void find_definitions(Analysis *analysis, uint32_t offset, Occurrences *out) {
  const Binding *binding = mention_at(analysis, offset).binding;
  if (binding && binding->region->flags & REGION_MAYBE_SSA)
    add_definitions(binding, out);
  else if (binding)
    add_definition(binding->defs, out);
  put_in_order(out);
}

const char *find_declaration(Analysis *analysis, uint32_t offset, Arena *arena, uint32_t *line) {
  const Language *language = analysis_language(analysis);
  const Op *op = analysis_locate(analysis, offset).op;
  SourceLocation location;
  if (!op || !language->find_declaration ||
      !language->find_declaration(analysis, op, offset, &location))
    return NULL;
  *line = location.line - 1;
  char *joined = path_join(location.directory, location.file);
  char *path = path_resolve(joined);
  Buffer uri = {0};
  if (path)
    uri_from_path(path, &uri);
  free(joined);
  free(path);
  return uri.size ? keep_in_arena(arena, &uri) : NULL;
}

static void add_block_addresses(Analysis *analysis, const Binding *block, Occurrences *out) {
  BlockAddresses addresses = {0};
  find_block_addresses(analysis, block->region, &addresses);
  VEC_EACH (address, &addresses)
    if (address->block->binding == block)
      vec_push(out, (Occurrence){address->span, false});
  vec_free(&addresses);
}

static void add_uses(Analysis *analysis, const Binding *binding, Occurrences *out) {
  const Uses *uses = analysis_uses(analysis, binding);
  VEC_EACH (use, uses)
    vec_push(out, (Occurrence){op_place(use->op, use->ref->span), false});
}

// An argument may serve several regions, and its header may name it again.
static void add_other_uses(Analysis *analysis, const Def *argument, Occurrences *out) {
  const Op *owner = op_region(argument->op)->parent;
  EACH (region, owner->regions, owner->region_count) {
    const Binding *shared = shared_binding(argument, region);
    if (shared)
      add_uses(analysis, shared, out);
  }
  EACH (ref, owner->refs, owner->ref_count)
    if (ref->name == argument->name && repeated_argument(owner, ref))
      vec_push(out, (Occurrence){op_place(owner, ref->span), false});
}

void find_occurrences_of(Analysis *analysis, const Binding *binding, Occurrences *out) {
  add_definitions(binding, out);
  if (binding->defs->kind == NAME_BLOCK)
    add_block_addresses(analysis, binding, out);
  if (binding->defs->op->flags & OP_PARAMETERS)
    add_other_uses(analysis, binding->defs, out);
  add_uses(analysis, binding, out);
  put_in_order(out);
}

void find_occurrences(Analysis *analysis, uint32_t offset, Occurrences *out) {
  const Binding *binding = mention_at(analysis, offset).binding;
  if (binding)
    find_occurrences_of(analysis, binding, out);
}

// What a derived type is made from is not part of it, so the search does not go into one.
static const Term *first_alias(const Term *term, Map *searched) {
  if (!term || !(term->flags & TERM_UNRESOLVED) || term->kind == TERM_DERIVED ||
      map_find(searched, term->hash | 1))
    return NULL;
  map_insert(searched, term->hash | 1);
  const Term *alias = term->kind == TERM_ALIAS ? term : NULL;
  for (uint32_t i = 0; !alias && i < term->child_count; i++)
    alias = first_alias(term->children[i], searched);
  return alias;
}

// The type of a variable's address need not say what it holds, but its statement does.
static const Def *type_in_statement(const Def *variable) {
  const Op *op = variable->op;
  if (!(op->flags & OP_SLOT) && (variable->kind != NAME_SYMBOL || op->region_count))
    return NULL;
  EACH (ref, op->refs, op->ref_count)
    if (ref->kind == NAME_ALIAS && ref_definition(ref) && ref_definition(ref)->type)
      return ref_definition(ref);
  return NULL;
}

void find_type_definition(Analysis *analysis, uint32_t offset, Occurrences *out) {
  Mention mention = mention_at(analysis, offset);
  if (!mention.def)
    return;
  Map searched = {0};
  const Term *alias = first_alias(
      mention.ref ? def_type(mention.def, mention.ref->result) : mention.def->type, &searched);
  if (!alias && mention.ref)
    alias = first_alias(mention.ref->type, &searched);
  map_free(&searched);
  const Binding *binding =
      alias ? lookup_name(op_region(mention.def->op), NAME_ALIAS, (Name)alias->numbers[0]) : NULL;
  const Def *type = binding && binding->defs ? binding->defs : type_in_statement(mention.def);
  if (type)
    add_definition(type, out);
}
