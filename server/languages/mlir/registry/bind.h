// Gives the operations of a dialect that has just been read their hooks.
#pragma once

#include "languages/mlir/registry/dialect_file.h"

void bind_built_in(Dialect *dialect);
// `built_in` is the bound dialect of the same name, or NULL. An operation with the parts of a
// built-in one keeps what that has from C++. Its syntax is its own format, or else the reader in C,
// or else the built-in format.
void bind_user_dialect(Dialect *dialect, const Dialect *built_in, Arena *arena);
