#pragma once

#include "ir/quotation.h"

extern const QuotationReader LLVM_QUOTATIONS;
