// From the C++ in TableGen's records to the language of dialect files.
#pragma once

#include "languages/mlir/import/records.h"

// A constraint that holds wherever the predicate does, or NULL if that would be `any`. Adds
// GAP_CONSTRAINT if it also holds elsewhere.
const char *translate_predicate(Importer *importer, Record predicate);
// Whether a C++ class is one of MLIR's own types or attributes, or an interface of those.
bool is_builtin_class(Importer *importer, const char *name);
// What holds for each type of a dialect's class, or NULL.
const char *translate_dialect_class(Importer *importer, const char *name);
// The type that a `builderCall` makes, or NULL.
const char *translate_builder(Importer *importer, const char *code);
// The transform for a `transformer`: "" for the identity, NULL if there is none.
const char *translate_transformer(Importer *importer, const char *code);
// "f32" for Float32Type, or NULL if it is no float's class.
const char *translate_float_class(Importer *importer, const char *name);
