// Finds the user's own tools, such as `opt` and `FileCheck`.
#pragma once

// The path of a tool, which the caller frees, or NULL. `toolchain` is the user's folder, or NULL.
// It looks there, in its `bin`, and then in PATH: for the plain name, and failing that for the
// highest version, as in Debian's `opt-22`. A name with a folder in it is returned as it is.
char *toolchain_find(const char *toolchain, const char *name);
