// Replaces the aliases in a term by what they stand for.
#pragma once

#include "analysis/analysis.h"

// The term without aliases and derived parts, as seen from `op`; a part that cannot be resolved is
// unknown. It holds until the next update. Checks call check_resolve instead.
const Term *analysis_resolve(Analysis *analysis, const Op *op, const Term *term);

// For Language.derive: the resolved term of an alias, and where to make terms.
const Term *resolver_alias(Resolver *resolver, Name name);
TermPool *resolver_terms(Resolver *resolver);

// For checks, which run on several threads: each worker has its own resolver for a root. The
// resolvers must have been prepared on one thread.
void prepare_resolvers(Region *root);
Resolver *resolver_for(const Analysis *analysis, const Region *root, unsigned worker);
const Term *resolve_term(Resolver *resolver, const Term *term);
// The only definition of `name` in the root. From then on a change of it queues READS_GLOBALS.
const Def *resolver_global(Resolver *resolver, Name name);

// The definition of `name` in `root` has changed.
void aliases_note_change(Analysis *analysis, Region *root, Name name);
// Empties a cache that editing has filled with what nothing uses.
void aliases_trim(Analysis *analysis, Region *root);
void aliases_free(struct Aliases *aliases);
