// Microsoft's mangling of C++ names.
#pragma once

#include "base/buffer.h"

// Appends the name with its parameters, in the style of the Itanium demangler: without the result
// type, the access and the calling convention. False, with nothing added, for a name that is not
// understood.
bool demangle_microsoft(Str mangled, Buffer *out);
