// What each name in the text is, for colouring.
#pragma once

#include "analysis/analysis.h"

typedef enum {
  SEMANTIC_VALUE,
  SEMANTIC_ARGUMENT,
  SEMANTIC_BLOCK,
  SEMANTIC_FUNCTION,
  SEMANTIC_MODULE,
  SEMANTIC_ALIAS,
  SEMANTIC_OPERATION,
  SEMANTIC_NUMBER,
  SEMANTIC_STRING,
  SEMANTIC_REGEXP,
  SEMANTIC_MACRO, // a directive of lit or FileCheck
} SemanticKind;

enum { SEMANTIC_DEFINITION = 1 << 0, SEMANTIC_GLOBAL = 1 << 1 };

typedef struct {
  Span span;
  uint8_t kind; // SemanticKind
  uint8_t modifiers;
} SemanticToken;

typedef VEC(SemanticToken) SemanticTokens;

// Fills an empty list with the tokens that reach into `span`, in order and without overlap.
// Undefined names get none.
void find_semantic_tokens(Analysis *analysis, Span span, SemanticTokens *out);
