// Readable names for the symbols of C++ and Rust.
#pragma once

#include "ir/language.h"

// Appends the readable form of a name, if it is mangled, cut short after `limit` bytes. `written`
// is as in the text, with its sigil and quotes.
bool demangle(const Language *language, Str written, size_t limit, Buffer *out);
