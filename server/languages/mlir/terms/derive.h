// Terms whose value depends on what an alias stands for, which lowering cannot see.
#pragma once

#include "languages/mlir/terms/parser.h"

// The value at once if it can be told, and otherwise a TERM_DERIVED.
const Term *mlir_derive_term(TermPool *pool, Derivation how, const Term *const *parts,
                             uint32_t count);
// The value of such a TERM_DERIVED, once its children are resolved.
const Term *mlir_derived_value(TermPool *pool, const Term *derived);
