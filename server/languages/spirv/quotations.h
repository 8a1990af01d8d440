#pragma once

#include "ir/quotation.h"

extern const QuotationReader SPIRV_QUOTATIONS;
