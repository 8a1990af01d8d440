// What each token is, for colouring: names by the model, and the rest by highlights.scm.
#pragma once

#include "analysis/analysis.h"

typedef enum {
  SEMANTIC_VALUE,
  SEMANTIC_ARGUMENT,
  SEMANTIC_BLOCK,
  SEMANTIC_FUNCTION,
  SEMANTIC_MODULE,
  SEMANTIC_ALIAS, // or a type
  SEMANTIC_OPERATION,
  SEMANTIC_NUMBER,
  SEMANTIC_STRING,
  SEMANTIC_REGEXP,
  SEMANTIC_MACRO, // a directive of lit or FileCheck
  SEMANTIC_KEYWORD,
  SEMANTIC_COMMENT,
  SEMANTIC_CONSTANT,
  SEMANTIC_PROPERTY,
  SEMANTIC_ATTRIBUTE,
  SEMANTIC_OPERATOR,
} SemanticKind;

enum { SEMANTIC_DEFINITION = 1 << 0, SEMANTIC_GLOBAL = 1 << 1 };

typedef struct {
  Span span;
  uint8_t kind; // SemanticKind
  uint8_t modifiers;
} SemanticToken;

typedef VEC(SemanticToken) SemanticTokens;

// Fills an empty list with the tokens that reach into `span`, in order and without overlap.
// Undefined values, blocks and symbols get none. Above LIMIT_FULL_TOKENS_BYTES, only names do.
void find_semantic_tokens(Analysis *analysis, Span span, SemanticTokens *out);
// The same for the names of definitions and operations alone, which needs no token tree.
void find_name_tokens(Analysis *analysis, Span span, SemanticTokens *out);
