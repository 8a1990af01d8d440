// The types and modifiers of semantic tokens that one client gets, and their numbers.
#pragma once

#include "features/semantic_tokens.h"
#include "rpc/json.h"

enum { NO_TOKEN_TYPE = -1, SEMANTIC_KIND_COUNT = SEMANTIC_OPERATOR + 1 };

typedef struct {
  bool listed[SEMANTIC_KIND_COUNT]; // whether the client knows the kind's own type
  int types[SEMANTIC_KIND_COUNT];   // the number that a kind is sent as, or NO_TOKEN_TYPE
  uint8_t modifiers;                // those that the client knows
} TokenLegend;

// From the client's `semanticTokens`. If that lists no types or no modifiers, it gets those of the
// protocol's first version with semantic tokens.
TokenLegend token_legend_for(const cJSON *capability);
// Writes LSP's SemanticTokensLegend.
void token_legend_write(const TokenLegend *legend, Buffer *out);
// The bits that stand for a token's modifiers.
uint32_t token_legend_modifiers(const TokenLegend *legend, uint8_t modifiers);
