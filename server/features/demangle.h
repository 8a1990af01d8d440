// Readable names for C++ symbols, from the C++ runtime.
#pragma once

#include "base/buffer.h"

// Appends the readable form of a name that is mangled by the Itanium ABI, if it is one.
bool demangle(Str name, Buffer *out);
