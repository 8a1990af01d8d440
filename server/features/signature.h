// The parameters of the function or block whose arguments are being written.
#pragma once

#include "analysis/analysis.h"

typedef struct {
  Buffer label;
  Buffer documentation; // Markdown; may be empty
  VEC(Span) parameters; // in the label
  uint32_t active;      // may be past the last
} Signature;

// If it returns true, the caller frees the signature.
bool signature_at(Analysis *analysis, uint32_t offset, Signature *signature);
void signature_free(Signature *signature);
