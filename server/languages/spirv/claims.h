// Facts about the whole module that no id carries, such as that a function is an entry point.
//
// A check may read only definitions, so an instruction states such a fact by defining a made-up
// name, in a hidden operation directly behind it. Edits then reach the checks that depend on it.
#pragma once

#include "languages/spirv/spirv.h"

// Adds the claim of the instruction that was built last, if it makes one.
void spirv_add_claim(Builder *builder, const Op *op);

bool spirv_is_entry_point(Checker *checker, const Op *asking, Name function);
bool spirv_has_capability(Checker *checker, const Op *asking, uint32_t capability);
bool spirv_has_extension(Checker *checker, const Op *asking, Str name);
bool spirv_is_declared_ahead(Checker *checker, const Op *asking, Name pointer_type);
// The earlier type that `declaration` repeats, although it must be unique; else NULL.
const Term *spirv_repeated_type(Checker *checker, const Op *declaration);
