#include "analysis/aliases.h"

#include "analysis/state.h"
#include "base/limits.h"
#include "ir/walk.h"

// Editing leaves terms and names after that nothing uses. This many may build up, beyond a number
// that follows the size of the module, before the cache starts afresh.
enum { SPARE_ENTRIES = 4096, ENTRIES_PER_DEFINITION = 16 };

struct Resolver {
  const Language *language;
  const Region *root;
  TermPool terms;
  Map resolved; // by the hash of an unresolved term
  Map seen;     // the names that were asked for
  uint32_t depth;
  bool circular; // what is being resolved has no end, and so is unknown as a whole
};

struct Aliases {
  Resolver *by_worker[PARALLEL_MOST_WORKERS];
};

// Stands in `resolved` for a term that is being resolved, and stays if that leads to a cycle.
static const Term CIRCULAR;

void prepare_resolvers(Region *root) {
  if (!root->cache.aliases)
    root->cache.aliases = xcalloc(1, sizeof *root->cache.aliases);
}

Resolver *resolver_for(const Analysis *analysis, const Region *root, unsigned worker) {
  Resolver **resolver = &root->cache.aliases->by_worker[worker];
  if (!*resolver) {
    *resolver = xmalloc(sizeof **resolver);
    **resolver = (Resolver){.language = analysis->language, .root = root};
  }
  return *resolver;
}

void aliases_free(struct Aliases *aliases) {
  for (int i = 0; aliases && i < PARALLEL_MOST_WORKERS; i++) {
    Resolver *resolver = aliases->by_worker[i];
    if (!resolver)
      continue;
    term_pool_free(&resolver->terms);
    map_free(&resolver->resolved);
    map_free(&resolver->seen);
    free(resolver);
  }
  free(aliases);
}

static void start_afresh(Analysis *analysis, Region *root) {
  aliases_free(root->cache.aliases);
  root->cache.aliases = NULL;
  queue_within(analysis, root, READS_GLOBALS, NEEDS_CHECKING);
}

void aliases_note_change(Analysis *analysis, Region *root, Name name) {
  for (int i = 0; root->cache.aliases && i < PARALLEL_MOST_WORKERS; i++)
    if (root->cache.aliases->by_worker[i] &&
        map_find(&root->cache.aliases->by_worker[i]->seen, name))
      start_afresh(analysis, root);
}

void aliases_trim(Analysis *analysis, Region *root) {
  const Resolver *resolver = root->cache.aliases ? root->cache.aliases->by_worker[0] : NULL;
  const Segment *segment = root->own.model->segment;
  uint64_t size = root->bindings.count + (uint64_t)(segment->end - segment->index) * 4;
  if (resolver && resolver->resolved.count + resolver->seen.count >
                      SPARE_ENTRIES + size * ENTRIES_PER_DEFINITION)
    start_afresh(analysis, root);
}

TermPool *resolver_terms(Resolver *resolver) {
  return &resolver->terms;
}

const Def *resolver_global(Resolver *resolver, Name name) {
  if (!name)
    return NULL;
  map_insert(&resolver->seen, name);
  const Binding *binding = map_get(&resolver->root->bindings, name);
  return binding && !binding->defs->next ? binding->defs : NULL;
}

static const Term *resolve(Resolver *resolver, const Term *term);

const Term *resolver_alias(Resolver *resolver, Name name) {
  const Def *def = resolver_global(resolver, name);
  return def && def->kind == NAME_ALIAS ? resolve(resolver, def->type) : NULL;
}

static const Term *expand(Resolver *resolver, const Term *term) {
  if (term->kind == TERM_ALIAS)
    return resolver_alias(resolver, (Name)term->numbers[0]);
  const Term **children = xmalloc(term->child_count * sizeof(const Term *));
  for (uint32_t i = 0; i < term->child_count; i++)
    children[i] = term_import(&resolver->terms, resolve(resolver, term->children[i]));
  Term shape = *term;
  shape.children = children;
  const Term *expanded = term_make(&resolver->terms, &shape);
  free(children);
  if (!term_is(expanded, TERM_DERIVED))
    return expanded;
  const Language *language = resolver->language;
  return language->derive ? resolve(resolver, language->derive(resolver, expanded)) : NULL;
}

static const Term *resolve(Resolver *resolver, const Term *term) {
  if (!term || !(term->flags & TERM_UNRESOLVED))
    return term;
  const MapSlot *known = map_find(&resolver->resolved, term->hash);
  resolver->circular |= known ? known->constant == &CIRCULAR : resolver->depth == LIMIT_ALIAS_DEPTH;
  if (resolver->circular)
    return NULL;
  if (known)
    return known->constant;
  map_insert(&resolver->resolved, term->hash)->constant = &CIRCULAR;
  resolver->depth++;
  const Term *expanded = term_import(&resolver->terms, expand(resolver, term));
  resolver->depth--;
  if (resolver->circular)
    return NULL;
  map_insert(&resolver->resolved, term->hash)->constant = expanded;
  return expanded;
}

const Term *resolve_term(Resolver *resolver, const Term *term) {
  resolver->circular = false;
  return resolve(resolver, term);
}

const Term *analysis_resolve(Analysis *analysis, const Op *op, const Term *term) {
  Region *root = op_model(op)->root;
  prepare_resolvers(root);
  return resolve_term(resolver_for(analysis, root, 0), term);
}
