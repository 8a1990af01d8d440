// What a RUN line has handed to FileCheck.
#pragma once

#include "ir/language.h"

// The language that a tool has printed, or NULL for any other text.
const Language *language_of_output(Str output);
