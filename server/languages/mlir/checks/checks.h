// Checks an operation against its description in the registry.
#pragma once

#include "ir/language.h"

void mlir_check(Checker *checker, const Op *op);
