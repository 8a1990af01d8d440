// The syntax of FileCheck's regular expressions, which are POSIX's extended ones.
#pragma once

#include "base/str.h"

// What FileCheck would reject in it, as a static text, or NULL.
const char *regex_fault(Str regex);
