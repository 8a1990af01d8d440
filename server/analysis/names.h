// The rules of scope: which definition a reference means.
#pragma once

#include "analysis/state.h"

typedef struct {
  Binding *binding;
  bool guessed; // see REF_GUESSED
  bool excused; // without a binding: the definition may be where it cannot be seen
} Meaning;

// References before `ref` in the operation must be resolved.
Meaning ref_meaning(const Op *op, const Ref *ref);
// Whether `def` stands before `op`, or before the operation around it, in the region of `def`.
bool def_precedes(const Def *def, const Op *op);
// A definition further out that is in scope where `def` defines the name again, or NULL.
const Def *def_shadowed(const Def *def);
