#pragma once

#include "ir/language.h"

// Language.print_term
void mlir_print_term(const Language *language, const Term *term, Buffer *out);
