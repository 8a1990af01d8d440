// Which functions call which.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  Span span;          // the callee's name in the call
  const Op *function; // at the other end
  uint32_t function_start;
} Call;

typedef VEC(Call) Calls;

// The function that is named at `offset`, or else the one around it, or NULL.
const Op *function_at(Analysis *analysis, uint32_t offset);
// These fill an empty list, with the calls of one function together.
void find_callers(Analysis *analysis, const Op *function, Calls *out);
void find_callees(Analysis *analysis, const Op *function, Calls *out);
