// Replaces the aliases in a term by what they stand for.
#pragma once

#include "analysis/analysis.h"

// The term without aliases and derived parts, as seen from `op`; a part that cannot be resolved is
// unknown. It holds until the next update. Checks call check_resolve instead.
const Term *analysis_resolve(Analysis *analysis, const Op *op, const Term *term);

// For Language.derive: the resolved term of an alias, and where to make terms.
const Term *resolver_alias(Resolver *resolver, Name name);
TermPool *resolver_terms(Resolver *resolver);
